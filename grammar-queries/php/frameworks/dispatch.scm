; when: [dD]ispatch|\bevent\(|broadcast\(|[lL]isten|function (handle|__invoke)|[oO]bserve|->(job|notify)\(|Subscribed|_(action|filters?)\(

; Laravel: a job or a command is handled by itself, an event by its listeners.
((scoped_call_expression scope: (_) @value name: (_) @_dispatch) @requests
  (#match? @_dispatch "^dispatch(Sync|Now|If|Unless|AfterResponse)?$") (#not-any-of? @value "Bus" "Event")
  (#set! channel "job") (#set! via handle __invoke __construct) (#set! is hidden))
([(function_call_expression function: (_) @_dispatch arguments: (_ . (argument (_) @value)))
  (member_call_expression name: (_) @_dispatch arguments: (_ . (argument (_) @value)))
  (scoped_call_expression name: (_) @_dispatch arguments: (_ . (argument (_) @value)))] @requests
  (#match? @_dispatch "^(dispatch(_sync|_now|Sync|Now|AfterResponse)?|job)$")
  (#set! channel "job") (#set! via handle __invoke) (#set! is hidden))
((member_call_expression name: (_) @_notify arguments: (_ . (argument (_) @value))) @requests
  (#any-of? @_notify "notify" "notifyNow") (#set! channel "job") (#set! via via toMail toDatabase toArray toBroadcast toSlack toTelegram)
  (#set! is hidden))

((scoped_call_expression scope: (_) @key name: (_) @_dispatch) @requests
  (#match? @_dispatch "^dispatch(If|Unless)?$") (#not-any-of? @key "Bus" "Event") (#set! channel "event") (#set! is hidden))
([(function_call_expression function: (_) @_emit arguments: (_ . (argument (_) @key)))
  (member_call_expression name: (_) @_emit arguments: (_ . (argument (_) @key) (argument (_) @key)?))
  (scoped_call_expression name: (_) @_emit arguments: (_ . (argument (_) @key)))] @requests
  (#any-of? @_emit "event" "broadcast" "dispatch") (#set! channel "event") (#set! is optional))
((property_element name: (_) @_listen default_value: (array_creation_expression
   (array_element_initializer . (_) @key . (array_creation_expression (array_element_initializer (_) @value))) @provides))
  (#eq? @_listen "$listen") (#set! channel "event") (#set! via handle __invoke))
([(scoped_call_expression name: (_) @_listen arguments: (_ . (argument (_) @key) . (argument
    [(array_creation_expression . (_ (_) @value) . (_ (string) @name)) (_) @value])))
  (member_call_expression name: (_) @_listen arguments: (_ . (argument (_) @key) . (argument
    [(array_creation_expression . (_ (_) @value) . (_ (string) @name)) (_) @value])))] @provides
  (#any-of? @_listen "listen" "addListener") (#set! channel "event") (#set! via handle __invoke))

; Laravel finds a listener by the type of its parameter, and so does Symfony.
((class_declaration name: (_) @_class body: (_
   (method_declaration name: (_) @_handle parameters: (_ . (simple_parameter type: (named_type (_) @key)) .)) @provides))
  (#any-of? @_handle "handle" "__invoke") (#not-match? @_class "(Controller|Command|Job|Middleware)$") (#not-match? @key "Request$")
  (#set! channel "event"))
((method_declaration attributes: (_) @_listens parameters: (_ . (simple_parameter type: (named_type (_) @key)))) @provides
  (#match? @_listens "As(EventListener|MessageHandler)") (#set! channel "event"))
((class_declaration name: (_) @_class body: (_ (method_declaration name: (_) @_events body: (_ (return_statement (array_creation_expression
   (array_element_initializer . (_) @key . [(string) @name (array_creation_expression . (_ (string) @name))]) @provides))))))
  (#eq? @_events "getSubscribedEvents") (#set! channel "event"))

; Eloquent calls the members of an observer.
([(scoped_call_expression name: (_) @_observe arguments: (_ (argument [(array_creation_expression (_ (_) @value)) (_) @value])))
  (attribute . (_) @_observe parameters: (_ (argument [(array_creation_expression (_ (_) @value)) (_) @value])))] @requests
  (#any-of? @_observe "observe" "ObservedBy") (#set! channel "observer") (#set! edge references) (#set! is hidden)
  (#set! via retrieved creating created updating updated saving saved deleting deleted trashed restoring restored replicating
    forceDeleting forceDeleted))

; WordPress.
((function_call_expression function: (_) @_add arguments: (_ . (argument (_) @key) . (argument
   [(array_creation_expression . (_ (_) @value) . (_ (string) @name)) (string) @name (_) @value]))) @provides
  (#any-of? @_add "add_action" "add_filter") (#set! channel "hook"))
((function_call_expression function: (_) @_run arguments: (_ . (argument (_) @key))) @requests
  (#any-of? @_run "do_action" "apply_filters") (#set! channel "hook") (#set! is optional))
