hr-gateway: SENNIT_PEERS=http://127.0.0.1:8001,$SENNIT_PEERS sennit serve hr-gateway --port 8000
employee-agent: SENNIT_PEERS=, SENNIT_PUBLIC_URL= sennit serve employee-agent --port 8001
employee-mcp: SENNIT_PUBLIC_URL= sennit serve employee-mcp --port 8002
