# yaml-language-server: $schema=../dist/suite.schema.json
# The reference memory server, on an account of 1,400 projects.

fixtures:
  graph:
    records: 1400
    format: jsonl
    record:
      type: entity
      name: project-${index}
      entityType: project
      observations: ["${faker.company.catchPhrase}", "Led by ${faker.person.fullName}"]

servers:
  memory:
    command: node
    args: [node_modules/@modelcontextprotocol/server-memory/dist/index.js]
    env: { MEMORY_FILE_PATH: "${fixture.graph}" }
    ceilings:
      search_nodes: { tokens: 5000 }
    catalogCeiling: { tokens: 4000 }

canaries:
  - name: whole-graph
    server: memory
    call: read_graph
    records: { path: $.entities, id: $.name, total: "${fixture.graph.records}" }
    known:
      - { kind: overflow, reason: read_graph has no paging }

  - name: search-a-project
    server: memory
    call: search_nodes
    args: { query: project-77 }
    expect: { path: $.entities, count: 11 }

  - name: note-on-a-project
    server: memory
    fresh: true
    steps:
      - call: open_nodes
        args: { names: [project-1400] }
        save: { name: "$.entities[0].name" }
      - call: add_observations
        args: { observations: [{ entityName: "${saved.name}", contents: [Reviewed] }] }
      - call: open_nodes
        args: { names: ["${saved.name}"] }
        expect: { path: "$.entities[0].observations", contains: Reviewed }
