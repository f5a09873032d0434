; when: \bJava_\w+__
; JNI: the function for one of several overloads has its signature after the name.

((function_definition declarator: (function_declarator declarator: (identifier) @key)) @provides
  (#set! channel jni) (#set! key "^(Java_\\w+?)__(?:[A-Z]\\w*|_3\\w*)?$") (#set! spelled "$1"))
