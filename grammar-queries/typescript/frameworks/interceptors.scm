; when: (?s)interceptors\.request\.use\(.*\.url *=[^=]

; An interceptor that rewrites addresses leaves the base of its client unknown.
((call_expression function: (member_expression object: (_) @alias property: (_) @_create)) @also
  (#eq? @alias "axios") (#eq? @_create "create"))
