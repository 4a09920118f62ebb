apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - hr-gateway
  - employee-agent
  - employee-mcp
  - travel-writer
  - travel-researcher
  - travel-guide
  - pay-audit
  - deep-agent
  - engineer-agent
  - network-policies.yaml
configMapGenerator:
  # Every service reads this, and then the ConfigMap of its own name.
  - name: sennit
    literals:
      - SENNIT_AUTH=token
      - SENNIT_LOG_FORMAT=json
      - SENNIT_PEERS=,
      # The addresses that are told who asks.
      - SENNIT_MESH_PEERS=http://employee-agent:8000,http://employee-mcp:8000,http://travel-writer:8000,http://travel-researcher:8000,http://travel-guide:8000,http://pay-audit:8000,http://deep-agent:8000,http://engineer-agent:8000
      # With no user named, each agent logs in as its own role.
      - SENNIT_DATABASE_URL=postgresql://postgres/sennit
labels:
  - includeTemplates: true
    pairs: {app.kubernetes.io/part-of: sennit}
