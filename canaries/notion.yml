# Notion's own MCP server, against a stand-in for its REST API that holds a 1,400-page account.

fixtures:
  notion-api:
    format: http
    records: 1400
    record:
      object: page
      id: ${faker.string.uuid}
      created_time: ${faker.date.past}
      last_edited_time: ${faker.date.recent}
      created_by: { object: user, id: "${faker.string.uuid}" }
      parent: { type: workspace, workspace: true }
      in_trash: false
      properties:
        title:
          id: title
          type: title
          title: [{ type: text, plain_text: "${faker.company.catchPhrase}", href: null }]
      url: https://notion.example/page-${index}
    routes:
      - method: POST
        path: /v1/search
        paging: { style: cursor, param: start_cursor, sizeParam: page_size, maxSize: 100 }
        envelope:
          object: list
          results: ${page.items}
          next_cursor: ${page.next}
          has_more: ${page.hasMore}
      - { path: "/v1/pages/:id", find: id, envelope: "${record}" }

servers:
  notion:
    command: node
    args: [node_modules/@notionhq/notion-mcp-server/bin/cli.mjs]
    env: { BASE_URL: "${fixture.notion-api}", NOTION_TOKEN: unused, NO_PROXY: 127.0.0.1 }

canaries:
  - name: notion-lists-every-page
    server: notion
    call: API-post-search
    args: { page_size: 100 }
    marker: [{ path: $.has_more, equals: true }, { path: $.next_cursor }]
    records: { path: $.results, id: $.id, total: "${fixture.notion-api.records}" }
    paginate: { arg: start_cursor, next: $.next_cursor, size: 100 }
    known:
      - { kind: overflow, host: codex, reason: A page of 100 is over 40 kB }
      - { kind: overflow, host: gemini-cli, reason: A page of 100 is over 40 kB }
      - { kind: payload, reason: The server sends its JSON on one line }

  - name: notion-opens-a-page
    server: notion
    steps:
      - { call: API-post-search, args: { page_size: 5 }, save: { page: "$.results[4].id" } }
      - call: API-retrieve-a-page
        args: { page_id: "${saved.page}" }
        # The server passes the API's 404 on as a success, so look for the page itself.
        expect: { path: $.id, equals: "${saved.page}" }
        ceiling: { tokens: 400 }
