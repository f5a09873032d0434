// The standard types through which the project's own types pass, and those that tell overloads apart.
// A member that is not listed is still known to lie outside the project; only its result is unknown.

open class Any {
    fun toString(): String
    fun equals(other: Any): Boolean
    fun hashCode(): Int
}
open class Number {
    fun toInt(): Int
    fun toLong(): Long
    fun toByte(): Byte
    fun toShort(): Short
    fun toDouble(): Double
}
final class Boolean
final class Char {
    val code: Int
}
final class Unit
final class Byte : Number()
final class Short : Number()
final class Float : Number()
final class Double : Number()
final class Int : Number() {
    val MAX_VALUE: Int
    fun and(other: Int): Int
    fun or(other: Int): Int
    fun xor(other: Int): Int
    fun inv(): Int
    fun shl(count: Int): Int
    fun shr(count: Int): Int
    fun ushr(count: Int): Int
}
final class Long : Number() {
    val MAX_VALUE: Long
    fun and(other: Long): Long
    fun or(other: Long): Long
    fun xor(other: Long): Long
    fun inv(): Long
    fun shl(count: Int): Long
    fun shr(count: Int): Long
    fun ushr(count: Int): Long
}
interface CharSequence {
    val length: Int
}
final class String : CharSequence {
    fun substring(): String
    fun trim(): String
    fun replace(): String
    fun repeat(): String
    fun trimIndent(): String
    fun trimMargin(): String
    fun lowercase(): String
    fun uppercase(): String
    fun split(): List<String>
    fun lines(): List<String>
    fun toByteArray(): ByteArray
    fun encodeToByteArray(): ByteArray
    fun toInt(): Int
    fun toLong(): Long
}
final class ByteArray {
    val size: Int
    fun get(index: Int): Byte
    fun copyOf(): ByteArray
}
open class Throwable
open class Exception : Throwable()
open class Enum<E> {
    val name: String
    val entries: List<E>
    fun values(): Array<E>
    fun valueOf(): E
}
class Lazy<T> {
    val value: T
    fun getValue(): T
}
class Pair<A, B>(val first: A, val second: B) {
    fun component1(): A
    fun component2(): B
}
class Result<T> {
    fun getOrThrow(): T
    fun getOrNull(): T
    fun onSuccess(action: (T) -> Unit): Result<T>
}
class ThreadLocal<T> {
    fun get(): T
}
class AtomicReference<T>(value: T) {
    fun get(): T
}
interface Deferred<T> {
    fun await(): T
}
interface Iterator<T> {
    fun next(): T
}
interface Iterable<T> {
    fun iterator(): Iterator<T>
    fun filter(action: (T) -> Unit): List<T>
    fun filterNot(action: (T) -> Unit): List<T>
    fun onEach(action: (T) -> Unit): List<T>
    fun sortedBy(action: (T) -> Unit): List<T>
    fun sortedByDescending(action: (T) -> Unit): List<T>
    fun distinctBy(action: (T) -> Unit): List<T>
    fun takeWhile(action: (T) -> Unit): List<T>
    fun dropWhile(action: (T) -> Unit): List<T>
    fun toList(): List<T>
    fun toMutableList(): List<T>
    fun toSet(): List<T>
    fun toMutableSet(): List<T>
    fun asSequence(): List<T>
    fun filterNotNull(): List<T>
    fun sorted(): List<T>
    fun sortedWith(): List<T>
    fun reversed(): List<T>
    fun distinct(): List<T>
    fun take(): List<T>
    fun drop(): List<T>
    fun plus(): List<T>
    fun first(test: (T) -> Unit = {}): T
    fun firstOrNull(test: (T) -> Unit = {}): T
    fun last(test: (T) -> Unit = {}): T
    fun lastOrNull(test: (T) -> Unit = {}): T
    fun single(test: (T) -> Unit = {}): T
    fun singleOrNull(test: (T) -> Unit = {}): T
    fun find(test: (T) -> Unit = {}): T
    fun minBy(test: (T) -> Unit = {}): T
    fun maxBy(test: (T) -> Unit = {}): T
    fun minByOrNull(test: (T) -> Unit = {}): T
    fun maxByOrNull(test: (T) -> Unit = {}): T
    fun forEach(action: (T) -> Unit)
    fun any(action: (T) -> Unit)
    fun all(action: (T) -> Unit)
    fun none(action: (T) -> Unit)
    fun count(action: (T) -> Unit)
    fun sumOf(action: (T) -> Unit)
    fun indexOfFirst(action: (T) -> Unit)
    fun associate(action: (T) -> Unit)
    fun partition(action: (T) -> Unit)
    fun removeAll(action: (T) -> Unit)
    fun forEachIndexed(action: (Int, T) -> Unit)
    fun joinToString(separator: String = "", change: (T) -> Unit): String
    fun <R> map(change: (T) -> R): List<R>
    fun <R> mapNotNull(change: (T) -> R): List<R>
    fun <R> mapIndexed(change: (Int, T) -> R): List<R>
    fun <R> flatMap(change: (T) -> Iterable<R>): List<R>
    fun <R> fold(start: R, join: (R, T) -> R): R
    fun <R> filterIsInstance(): List<R>
    fun <K> associateBy(key: (T) -> K): Map<K, T>
    fun <K> groupBy(key: (T) -> K): Map<K, List<T>>
    fun withIndex(): List<Pair<Int, T>>
}
interface Collection<T> : Iterable<T> {
    val size: Int
}
interface List<T> : Collection<T> {
    fun get(index: Int): T
    fun getOrNull(): T
    fun removeAt(): T
    fun removeFirst(): T
    fun removeLast(): T
}
interface Sequence<T> : Iterable<T>
interface Set<T> : Collection<T>
interface MutableSet<T> : Set<T>
interface MutableCollection<T> : Collection<T>
interface MutableList<T> : List<T>
class Array<T> : List<T>
class ArrayList<T> : MutableList<T>
class ArrayDeque<T> : MutableList<T>
class HashSet<T> : MutableSet<T>
class LinkedHashSet<T> : MutableSet<T>
interface Entry<K, V> : Pair<K, V> {
    val key: K
    val value: V
}
interface Map<K, V> : Iterable<Entry<K, V>> {
    val keys: Set<K>
    val values: Collection<V>
    val entries: Set<Entry<K, V>>
    fun get(key: K): V
    fun getValue(): V
    fun getOrPut(): V
    fun remove(): V
}
interface MutableMap<K, V> : Map<K, V>
class HashMap<K, V> : MutableMap<K, V>
class LinkedHashMap<K, V> : MutableMap<K, V>
class ConcurrentHashMap<K, V> : MutableMap<K, V>

fun <T, R> T.let(block: (T) -> R): R
fun <T, R> T.use(block: (T) -> R): R
fun <T, R> T.run(block: T.() -> R): R
fun <T> T.also(block: (T) -> Unit): T
fun <T> T.apply(block: T.() -> Unit): T
fun <T> T.takeIf(test: (T) -> Boolean): T
fun <T> T.takeUnless(test: (T) -> Boolean): T
fun <A, B> A.to(other: B): Pair<A, B>
fun <T, R> with(receiver: T, block: T.() -> R): R
fun <R> run(block: () -> R): R
fun <R> runCatching(block: () -> R): Result<R>
fun <R> synchronized(lock: Any, block: () -> R): R
fun <T> lazy(make: () -> T): Lazy<T>
fun <T> checkNotNull(value: T): T
fun <T> requireNotNull(value: T): T
fun <T> minOf(first: T): T
fun <T> maxOf(first: T): T
fun <T> listOf(vararg items: T): List<T>
fun <T> listOfNotNull(vararg items: T): List<T>
fun <T> emptyList(): List<T>
fun <T> mutableListOf(vararg items: T): MutableList<T>
fun <T> setOf(vararg items: T): Set<T>
fun <T> mutableSetOf(vararg items: T): MutableSet<T>
fun <T> arrayOf(vararg items: T): Array<T>
fun <T> sequenceOf(vararg items: T): Sequence<T>
fun <K, V> mapOf(vararg entries: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg entries: Pair<K, V>): MutableMap<K, V>
fun byteArrayOf(): ByteArray
