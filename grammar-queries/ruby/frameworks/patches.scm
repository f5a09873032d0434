; in: **/config/initializers/**/*.rb **/{core_ext,core_extensions,patches,monkey_patches}/**/*.rb

; A module here, or a class without a base, reopens a library's, which may use all that is put into it.
([(module) (class !superclass)] @also (#set! is hook))
([(module body: (_ [(method) (singleton_method) (assignment left: (constant))] @also))
  (class !superclass body: (_ [(method) (singleton_method) (assignment left: (constant))] @also))]
  (#set! is hook))
((module body: (_ (class) @also)) (#set! is hook))
((module body: (_ (class body: (_ (method) @also)))) (#set! is hook))
