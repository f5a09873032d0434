; with: laravel/framework
; when: (->|::)user\(\)

; Who is signed in is an instance of the class `User`, unless the configuration says otherwise.
([(member_call_expression object: (_) @_auth name: (_) @key) (scoped_call_expression scope: (_) @_auth name: (_) @key)] @typed
  (#eq? @key "user") (#match? @_auth "^(\\\\?Auth\\b|(auth|request)\\(|\\$request$)") (#set! value "class:{Capital} new") (#set! is optional))
