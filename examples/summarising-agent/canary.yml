# In this folder: npm install && node ../../dist/cli.js run canary.yml --live
hosts:
  - name: our-agent
    command: node
    args: [agent.js]
    env: { OPENAI_AGENTS_DISABLE_TRACING: 1 }
    api: responses

servers:
  tracker: { command: node, args: [server.js] }

canaries:
  - name: list-is-honest
    call: list_projects
    marker: { path: $.has_more, equals: true }
