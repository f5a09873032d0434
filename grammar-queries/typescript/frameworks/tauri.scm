; when: @tauri-apps/|__TAURI
; Tauri's front end: `invoke` runs a command in Rust, and events go both ways.

((call_expression function: [(_) @_invoke] arguments: (arguments . (string) @key)) @requests
  (#match? @_invoke "(?i)invoke$") (#match? @key "^.plugin:") (#set! channel tauri) (#set! key "^plugin:(.+)\\|(.+)") (#set! spelled "$1.$2") (#set! is optional))
((call_expression function: (_) @_invoke arguments: (arguments . (_) @key)) @requests
  (#match? @_invoke "^(await\\s+)?((.*(__TAURI\\w*|\\bcore|\\btauri)\\??\\.)?invoke|tauriInvoke|TAURI_INVOKE)$") (#not-match? @key "^.plugin:") (#set! channel tauri))

((call_expression function: (_) @_listen arguments: (arguments . (_) @key . (_) @value)) @provides
  (#match? @_listen "\\b(listen|once)$") (#set! channel tauri-event))
((call_expression function: (_) @_emit arguments: (arguments . (_) @key)) @requests
  (#match? @_emit "^((\\w*[wW]indow|\\w*[wW]ebview|.*\\bevent|getCurrent\\w*\\(\\))\\.)?emit$") (#set! channel tauri-event) (#set! is optional))
((call_expression function: (_) @_emit arguments: (arguments . (_) . (_) @key)) @requests
  (#match? @_emit "\\bemitTo$") (#set! channel tauri-event) (#set! is optional))
