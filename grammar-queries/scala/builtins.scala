// The standard types through which the project's own types pass, and those that tell overloads apart.
// A member that is not listed is still known to lie outside the project; only its result is unknown.
// `head` is also what a `for` draws from a value.

class Any { def toString: String; def equals(other: Any): Boolean; def hashCode: Int }
final class Unit
final class Boolean
final class Byte extends Int
final class Char extends Int
final class Int extends Long
final class Long extends Double
final class Double
final class String { def trim: String; def stripMargin: String; def length: Int; def substring(): String; def replace(): String; def split(): Seq[String] }

def println(): Unit
def require(): Unit
def assert(): Unit
def implicitly[A]: A

object Using { def resource[R, A](resource: R)(body: R => A): A }

class Iterable[A] {
  def head: A; def last: A; def headOption: Option[A]; def lastOption: Option[A]; def size: Int
  def tail: Seq[A]; def reverse: Seq[A]; def sorted: Seq[A]; def distinct: Seq[A]; def iterator: Iterator[A]
  def toSeq: Seq[A]; def toList: List[A]; def toVector: Vector[A]; def toSet: Set[A]; def toArray: Array[A]; def zipWithIndex: Seq[(A, Int)]
  def take(): Seq[A]; def drop(): Seq[A]; def ++(): Seq[A]; def mkString(): String
  def filter(test: A => Boolean): Seq[A]; def filterNot(test: A => Boolean): Seq[A]; def sortBy(key: A => Any): Seq[A]
  def takeWhile(test: A => Boolean): Seq[A]; def dropWhile(test: A => Boolean): Seq[A]
  def find(test: A => Boolean): Option[A]; def minBy(key: A => Any): A; def maxBy(key: A => Any): A
  def exists(test: A => Boolean): Boolean; def forall(test: A => Boolean): Boolean; def count(test: A => Boolean): Int
  def foreach(action: A => Unit): Unit
  def map[B](change: A => B): Seq[B]; def collect[B](change: A => B): Seq[B]; def flatMap[B](change: A => Iterable[B]): Seq[B]
  def foldLeft[B](start: B)(join: (B, A) => B): B; def groupBy[K](key: A => K): Map[K, Seq[A]]
}
class Iterator[A] extends Iterable[A] { def next(): A }
class Seq[A](items: A*) extends Iterable[A] { def apply(index: Int): A; def update(): Unit }
class IndexedSeq[A](items: A*) extends Seq[A]
class List[A](items: A*) extends Seq[A]
class Vector[A](items: A*) extends IndexedSeq[A]
class Array[A](items: A*) extends Seq[A]
class Buffer[A](items: A*) extends Seq[A]
class ArrayBuffer[A](items: A*) extends Buffer[A]
class ListBuffer[A](items: A*) extends Buffer[A]
class Set[A](items: A*) extends Iterable[A]
class Map[K, V] extends Iterable[(K, V)] {
  def apply(key: K): V; def get(): Option[V]; def getOrElse(): V; def getOrElseUpdate(): V; def keys: Iterable[K]; def values: Iterable[V]
}
class HashMap[K, V] extends Map[K, V]

class Option[A](val value: A) extends Iterable[A] {
  def get: A; def getOrElse(): A; def orNull: A; def orElse(): Option[A]; def filter(test: A => Boolean): Option[A]
  def map[B](change: A => B): Option[B]; def flatMap[B](change: A => Option[B]): Option[B]
}
type Some[A] = Option[A]
class Try[A](val value: A) extends Option[A] { def toOption: Option[A] }
type Success[A] = Try[A]
class Either[L, R](val value: R) extends Option[R]
type Right[L, R] = Either[L, R]
class DynamicVariable[A](val value: A)
class ThreadLocal[A] { def get(): A }
class AtomicReference[A](value: A) { def get(): A }
class Future[A](value: A) {
  def head: A; def foreach(action: A => Unit): Unit; def map[B](change: A => B): Future[B]; def flatMap[B](change: A => Future[B]): Future[B]
}
