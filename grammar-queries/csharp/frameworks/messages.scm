; when: Handler<|IConsumer<|IHandleMessages<|\.(Send|Publish|QueryAsync|CreateStream|Raise|Dispatch)\w*[(<]|DomainEvent\(

; MediatR, MassTransit and buses like them: a message goes to the handlers of its class.
((class_declaration (base_list) @_bases body: (_ (method_declaration name: (_) @_handle
   parameters: (_ . (parameter type: [(generic_name (identifier) @_context (type_argument_list (_) @key)) (_) @key]))) @provides))
  (#match? @_bases "Handler<|IConsumer<|IHandleMessages<") (#any-of? @_handle "Handle" "HandleAsync" "Consume") (#eq? @_context "ConsumeContext")
  (#set! channel "message"))
((invocation_expression
   function: [(member_access_expression name: [(generic_name (identifier) @_send) (identifier) @_send]) (identifier) @_send]
   arguments: (_ . (argument (_) @key .))) @requests
  (#match? @_send "^((Send|Publish|Dispatch|Raise)(Async|Local)?|QueryAsync|CreateStream|(Add|Raise|Register)DomainEvent)$")
  (#set! channel "message") (#set! is optional))
