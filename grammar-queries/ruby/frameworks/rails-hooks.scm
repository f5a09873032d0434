; when: Rails::|table_name_(prefix|suffix)|use_relative_model_naming|Preview\b|ApplicationCable::|< (Devise|Doorkeeper|Clearance)

; Rails finds these by their bases, and asks a module for these.
((class superclass: (_ (_) @_base)) @also
  (#match? @_base "Rails::(Application|Engine|Railtie|Generators::\\w+)$|::Preview$|^ApplicationCable::Channel$") (#set! is hook))
((singleton_method name: (_) @_name) @also (#any-of? @_name "table_name_prefix" "table_name_suffix" "use_relative_model_naming?") (#set! is hook))
; These engines route to the controllers that replace their own, and call their private methods too.
((class superclass: (_ (_) @_base)) @also (#match? @_base "^(Devise|Doorkeeper|Clearance)[:\\w]*Controller$") (#set! is hook))
((class superclass: (_ (_) @_base) body: (_ (method) @also)) (#match? @_base "^(Devise|Doorkeeper|Clearance)[:\\w]*Controller$") (#set! is hook))
