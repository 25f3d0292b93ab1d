# yaml-language-server: $schema=../dist/suite.schema.json
# The reference filesystem server, on a folder of 1,400 notes.

fixtures:
  notes:
    records: 1400
    format: files
    record:
      path: note-${index}.md
      content: "# ${faker.company.catchPhrase}\n\nBy ${faker.person.fullName}\n"

servers:
  files:
    command: node
    args: [node_modules/@modelcontextprotocol/server-filesystem/dist/index.js, "${fixture.notes}"]
    catalogCeiling: { tokens: 4000 }

canaries:
  - name: list-the-folder
    server: files
    call: list_directory
    args: { path: "${fixture.notes}" }
    expect: { contains: note-1400.md }
    ceiling: { tokens: 15000 }

  - name: tree-of-the-folder
    server: files
    call: directory_tree
    args: { path: "${fixture.notes}" }
    records: { path: $, id: $.name, total: "${fixture.notes.records}" }
    known:
      - { kind: overflow, reason: directory_tree has no paging }

  - name: read-a-note
    server: files
    call: read_text_file
    args: { path: "${fixture.notes}/note-700.md" }
    expect: { matches: "^# .+" }
