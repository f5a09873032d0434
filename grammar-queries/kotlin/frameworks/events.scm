; when: EventListener|publishEvent|registerEvent|@Subscribe|@Scheduled|[bB]us(\(\))?\.post|getDefault\(\)\.post|(Kafka|Rabbit|Jms)Listener|Template\.

((function_declaration (modifiers (annotation) @_listens) (function_value_parameters . (parameter (user_type) @key))) @provides
  (#match? @_listens "^@(\\w*EventListener|Subscribe)\\b") (#set! channel "event"))
((call_expression . (_) @_publish (value_arguments . (value_argument (_) @key .) .)) @requests
  (#match? @_publish "\\b(publish|register)Event$|[bB]us.*\\.post(Sticky)?$") (#set! channel "event") (#set! is optional))

((function_declaration (modifiers (annotation (constructor_invocation (user_type) @_listens
   (value_arguments (value_argument . (identifier) @_topic . [(collection_literal (_)* @key) (_) @key])))))) @provides
  (#match? @_listens "^(Kafka|Rabbit|Jms)Listener$") (#any-of? @_topic "topics" "queues" "destination") (#set! channel "topic"))
((call_expression . (_) @_send (value_arguments . (value_argument (_) @key .) . (value_argument))) @requests
  (#match? @_send "(?i)(kafka|rabbit|amqp|jms)\\w*\\.(send|convertAndSend)$") (#set! channel "topic") (#set! is optional))

((function_declaration (modifiers (annotation) @_schedule)) @also
  (#match? @_schedule "^@(Scheduled|(Kafka|Rabbit|Jms)Listener)\\b") (#set! is entry))
