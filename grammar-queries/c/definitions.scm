; What holds for C and not for C++.

; A struct is no scope for the types within it.
(field_declaration type: (_ name: (_) body: (_)) @also (#set! reach file))
