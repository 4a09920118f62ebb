# With `autoscaling` and `monitoring`: an agent also gets replicas while its tasks wait in the queue.
# The cluster must serve sennit_queue_age_seconds as a custom metric of pods.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: HorizontalPodAutoscaler}
    patch: |
      - op: add
        path: /spec/metrics/-
        value:
          type: Pods
          pods:
            metric: {name: sennit_queue_age_seconds}
            target: {type: AverageValue, averageValue: "10"}
