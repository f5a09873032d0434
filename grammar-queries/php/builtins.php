<?php
// The standard classes that projects most often extend. Their members are known to lie outside the project.

class Exception {}
class RuntimeException {}
class InvalidArgumentException {}
class LogicException {}
class Closure {}
class DateTime {}
class DateTimeImmutable {}
class ArrayObject {}
class stdClass {}
