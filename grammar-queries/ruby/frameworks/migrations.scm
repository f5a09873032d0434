; when: ActiveRecord::Migration

((class superclass: (_) @_base) @also (#match? @_base "ActiveRecord::Migration") (#set! is entry))
