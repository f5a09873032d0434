; when: \.\$?(on|once|emit\w*|addListener|prependListener|subscribe|publish|trigger|dispatchEvent|handle|invoke)\(|addEventListener|@On|Pattern\(|@SubscribeMessage

; Electron's two processes.
((call_expression function: (_) @_on arguments: (arguments . (_) @key . (_) @value)) @provides
  (#match? @_on "\\bipcMain\\.(on|once|handle|handleOnce)$") (#set! channel "ipc"))
((call_expression function: (_) @_send arguments: (arguments . (_) @key)) @requests
  (#match? @_send "\\bipcRenderer\\.(send|sendSync|invoke)$") (#set! channel "ipc"))

((call_expression function: (member_expression object: (_) @of property: (_) @_on) arguments: (arguments . (_) @key . (_) @value)) @provides
  (#any-of? @_on "on" "once" "$on" "$once" "addListener" "prependListener" "addEventListener" "subscribe")
  (#not-match? @key "=>|^function|^\\{") (#set! channel "event") (#set! is hidden))
((call_expression function: (member_expression object: (_) @of property: (_) @_emit) arguments: (arguments . (_) @key)) @requests
  (#any-of? @_emit "emit" "emitAsync" "emitSerial" "$emit" "publish" "trigger") (#set! channel "event") (#set! is optional))
((call_expression
   function: (member_expression object: (_) @of property: (_) @_emit)
   arguments: (arguments . (new_expression constructor: (_) @_event arguments: (arguments . (_) @key)))) @requests
  (#eq? @_emit "dispatchEvent") (#any-of? @_event "CustomEvent" "Event") (#set! channel "event") (#set! is optional))
; Streams, sockets and elements all have these.
((call_expression arguments: (arguments . [(string) @_key (new_expression arguments: (arguments . (string) @_key))])) @also
  (#match? @_key "^.(error|data|end|close|finish|open|ready|drain|abort|timeout|exit|message|connect(ion)?|disconnect|request|response|change|input|click|submit|focus|blur|load|resize|scroll|update|start|stop|done|progress|key(up|down)|mouse[a-z]+).$")
  (#set! is common))

; NestJS.
((class_body
   decorator: (decorator (call_expression function: (_) @_on arguments: (arguments . (_) @key)))
   (decorator)*
   . (method_definition) @provides)
  (#any-of? @_on "OnEvent" "EventPattern" "MessagePattern" "SubscribeMessage") (#set! channel "event"))
