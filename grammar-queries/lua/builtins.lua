-- The standard tables, and those of common hosts, which code uses without `require`.

coroutine = require("coroutine")
debug = require("debug")
io = require("io")
math = require("math")
os = require("os")
package = require("package")
string = require("string")
table = require("table")
utf8 = require("utf8")
vim = require("vim")
