; when: \bregister_(filter|tag)\b

((module body: (_ (method name: (_) @key @provides))) (#set! channel "filter"))
((call method: (_) @_register arguments: (_ . [(string) (simple_symbol)] @key . (_) @value)) @provides
  (#eq? @_register "register_tag") (#set! channel "tag") (#set! via initialize render))
