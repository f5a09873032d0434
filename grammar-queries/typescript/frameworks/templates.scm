; when: \b(res|response|reply|ctx|nunjucks|env|engine)\.(render|renderFile|view)\(|\.add\w*(Filter|Shortcode|Global)\(|customElements\.define\(

((call_expression function: (_) @_render arguments: (arguments . (string) @key)) @requests
  (#match? @_render "^(await )?(res|response|reply|ctx|nunjucks|env|engine)\\.(render|renderFile|view)$") (#set! channel "template") (#set! is optional)
  (#set! file "views/{}.*" "templates/{}.*" "{}"))
((call_expression function: (_) @_render
   arguments: (arguments (object [(pair key: (_) @key value: (_) @value) @gives (shorthand_property_identifier) @key @value @gives])))
  (#match? @_render "\\.(render|renderFile|view)$"))

((call_expression function: (member_expression property: (_) @_add) arguments: (arguments . (string) @key . (_) @value)) @provides
  (#match? @_add "^add(Liquid|Nunjucks)?(Async)?Filter$") (#set! channel "filter"))
((call_expression function: (member_expression property: (_) @_add) arguments: (arguments . (string) @key . (_) @value)) @provides
  (#match? @_add "^add\\w*Shortcode$") (#set! channel "tag"))
((call_expression function: (member_expression property: (_) @_add) arguments: (arguments . (string) @key . (_) @value)) @provides
  (#match? @_add "^add(Nunjucks)?Global$") (#set! channel "helper"))
((call_expression function: (_) @_define arguments: (arguments . (string) @key . (identifier) @value)) @provides
  (#match? @_define "customElements\\.define$") (#set! channel "element") (#set! via constructor connectedCallback))
