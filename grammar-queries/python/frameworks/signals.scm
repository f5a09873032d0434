; when: @receiver|\.connect(_via)?\b|\.a?send(_robust|_async)?\(|\.(on|once|emit)\(

; Django's and Blinker's signals. The key is the signal itself, but for a model's, where it is the model.
((decorated_definition
   (decorator (call function: (_) @_receiver
     arguments: (argument_list . (_) @_signal (keyword_argument name: (_) @_sender value: (_) @key))))
   definition: (function_definition) @provides)
  (#match? @_receiver "\\breceiver$") (#match? @_signal "(pre|post)_save\\b") (#eq? @_sender "sender") (#set! channel "save"))
((decorated_definition
   (decorator (call function: (_) @_receiver
     arguments: (argument_list . (_) @_signal (keyword_argument name: (_) @_sender value: (_) @key))))
   definition: (function_definition) @provides)
  (#match? @_receiver "\\breceiver$") (#match? @_signal "(pre|post)_delete\\b") (#eq? @_sender "sender") (#set! channel "delete"))
((call function: (_) @_connect arguments: (argument_list . (_) @value (keyword_argument name: (_) @_sender value: (_) @key))) @provides
  (#match? @_connect "(pre|post)_save\\.connect$") (#eq? @_sender "sender") (#set! channel "save"))
((call function: (_) @_connect arguments: (argument_list . (_) @value (keyword_argument name: (_) @_sender value: (_) @key))) @provides
  (#match? @_connect "(pre|post)_delete\\.connect$") (#eq? @_sender "sender") (#set! channel "delete"))

((decorated_definition
   (decorator (call function: (_) @_receiver arguments: (argument_list . [(list (_)* @key) (identifier) @key (attribute) @key])))
   definition: (function_definition) @provides)
  (#match? @_receiver "\\breceiver$") (#set! channel "signal"))
((decorated_definition
   (decorator [(attribute object: (_) @key attribute: (_) @_connect) (call function: (attribute object: (_) @key attribute: (_) @_connect))])
   definition: (function_definition) @provides)
  (#any-of? @_connect "connect" "connect_via") (#set! channel "signal"))
((expression_statement (call function: (attribute object: (_) @key attribute: (_) @_connect)
   arguments: (argument_list . [(identifier) (attribute) (lambda)] @value)) @provides)
  (#eq? @_connect "connect") (#set! channel "signal") (#set! is hidden))
((call function: (attribute object: [(identifier) (attribute)] @key attribute: (_) @_send)) @requests
  (#any-of? @_send "send" "asend" "send_robust" "asend_robust" "send_async") (#set! channel "signal") (#set! is hidden))
; Qt's.
((call function: (attribute object: (attribute) @key attribute: (_) @_emit)) @requests
  (#eq? @_emit "emit") (#set! channel "signal") (#set! is hidden))

; Emitters, such as pyee's and Socket.IO's.
((decorated_definition
   (decorator (call function: (attribute object: (_) @of attribute: (_) @_on) arguments: (argument_list . (_) @key)))
   definition: (function_definition) @provides)
  (#any-of? @_on "on" "once") (#set! channel "event"))
((call function: (attribute object: (_) @of attribute: (_) @_on) arguments: (argument_list . (_) @key . (_) @value .)) @provides
  (#any-of? @_on "on" "once") (#set! channel "event"))
((call function: (attribute object: (_) @of attribute: (_) @_emit) arguments: (argument_list . (_) @key)) @requests
  (#eq? @_emit "emit") (#set! channel "event") (#set! is hidden))
