; when: ActiveRecord::Migration

((class superclass: (_) @_base) @also (#match? @_base "ActiveRecord::Migration") (#set! is entry))
([(method name: (_) @_step) (singleton_method name: (_) @_step)] @also (#any-of? @_step "change" "up" "down") (#set! is hook))
