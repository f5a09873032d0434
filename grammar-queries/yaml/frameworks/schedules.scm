; in: **/config/{schedule,recurring,sidekiq,sidekiq_cron,sidekiq_schedule,resque_schedule}.yml

((block_mapping_pair key: (_) @_class value: (flow_node (_) @key)) @requests
  (#eq? @_class "class") (#set! channel "name") (#set! via perform) (#set! is optional entry))
