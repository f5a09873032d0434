; in: **/config/*.php
; with: laravel/framework

((return_statement (_ (array_element_initializer . (string) @key . (_)) @provides)) (#set! channel "setting") (#set! prefix "{stem}"))
((return_statement (_ (_ . (string) @prefix . (_ (array_element_initializer . (string) @key . (_)) @provides))))
  (#set! channel "setting") (#set! prefix "{stem}"))
((return_statement (_ (_ . (string) @prefix . (_ (_ . (string) @prefix . (_ (array_element_initializer . (string) @key . (_)) @provides))))))
  (#set! channel "setting") (#set! prefix "{stem}"))
