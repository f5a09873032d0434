; when: Listener|publishEvent|registerEvent|@Subscribe|@Observes|@Scheduled|[bB]us(\(\))?\.post|getDefault\(\)\.post|\.fire|Template\.

; Spring, CDI and event buses: an event goes to the methods that take its class.
((method_declaration
   (modifiers (annotation name: (_) @_listens arguments: (_ [(class_literal (_) @key) (element_value_array_initializer (class_literal (_) @key))
     (element_value_pair value: [(class_literal (_) @key) (element_value_array_initializer (class_literal (_) @key))])])))) @provides
  (#match? @_listens "EventListener$") (#set! channel "event"))
((method_declaration
   (modifiers [(annotation name: (_) @_listens) (marker_annotation name: (_) @_listens)])
   parameters: (_ . (formal_parameter type: (_) @key))) @provides
  (#match? @_listens "(EventListener|^ApplicationModuleListener|^Subscribe)$") (#set! channel "event"))
((method_declaration name: (_) @_name parameters: (_ . (formal_parameter type: (_) @key))) @provides
  (#eq? @_name "onApplicationEvent") (#set! channel "event"))
((method_declaration parameters: (_ (formal_parameter (modifiers) @_observes type: (_) @key))) @provides
  (#match? @_observes "@Observes") (#set! channel "event"))
((method_invocation name: (_) @_publish arguments: (_ . (_) @key .)) @requests
  (#any-of? @_publish "publishEvent" "registerEvent" "multicastEvent" "fire" "fireAsync") (#set! channel "event") (#set! is optional))
((method_invocation object: (_) @_bus name: (_) @_post arguments: (_ . (_) @key .)) @requests
  (#match? @_bus "[bB]us") (#any-of? @_post "post" "postSticky") (#set! channel "event") (#set! is optional))

; Brokers: a message goes to the listeners of its topic or queue.
((method_declaration (modifiers (annotation name: (_) @_listens arguments: (_
   (element_value_pair key: (_) @_topic value: [(element_value_array_initializer (_)* @key) (_) @key]))))) @provides
  (#match? @_listens "^(Kafka|Rabbit|Jms)Listener$") (#any-of? @_topic "topics" "queues" "destination") (#set! channel "topic"))
((method_invocation object: (_) @_template name: (_) @_send arguments: (_ . (_) @key . (_))) @requests
  (#match? @_template "(?i)(kafka|rabbit|amqp|jms)\\w*$") (#any-of? @_send "send" "convertAndSend") (#set! channel "topic") (#set! is optional))

((method_declaration (modifiers (annotation name: (_) @_schedule))) @also
  (#match? @_schedule "^(Scheduled|(Kafka|Rabbit|Jms)Listener)$") (#set! is entry))
