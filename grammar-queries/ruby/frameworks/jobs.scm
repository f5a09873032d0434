; when: perform_(later|now|async|in|at|bulk|inline|sync)|deliver_(later|now)|\.enqueue|\.delay\b|Notifications\.

; Active Job, Sidekiq, Resque and Delayed Job.
((call receiver: [(call receiver: (_) @value method: (_) @_set) (_) @value] method: (_) @_perform) @requests
  (#match? @_perform "^perform_(later|now|async|in|at|bulk|inline|sync)$") (#eq? @_set "set") (#set! channel "job") (#set! via perform))
((call receiver: (_) @_queue method: (_) @_enqueue arguments: (_ [(constant) (scope_resolution) (call)] @value)) @requests
  (#any-of? @_queue "Resque" "Delayed::Job" "Sidekiq::Client") (#match? @_enqueue "^enqueue") (#set! channel "job") (#set! via perform)
  (#set! is hidden))
((call receiver: (call receiver: (_) @value method: (_) @_delay) method: (_) @name) @requests
  (#eq? @_delay "delay") (#set! channel "job") (#set! is hidden))

; A mailer's class runs the instance method of the name that it is asked for.
((call receiver: (call receiver: [(call receiver: (_) @value method: (_) @_with) (_) @value] method: (_) @name) method: (_) @_deliver) @requests
  (#match? @_deliver "^deliver_(later|now)") (#eq? @_with "with") (#set! channel "job") (#set! is hidden))

((call receiver: (_) @_bus method: (_) @_subscribe arguments: (_ . (_) @key) block: (_) @value) @provides
  (#match? @_bus "Notifications$") (#eq? @_subscribe "subscribe") (#set! channel "event"))
((call receiver: (_) @_bus method: (_) @_emit arguments: (_ . (_) @key)) @requests
  (#match? @_bus "Notifications$") (#any-of? @_emit "instrument" "publish") (#set! channel "event") (#set! is optional))
