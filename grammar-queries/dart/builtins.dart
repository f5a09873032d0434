// The standard types through which the project's own types pass. This file is read by tql, not compiled.
// A member that is not listed is still known to lie outside the project; only its result is unknown.
// `awaited` is the step of `await`.

abstract class Object { String toString(); }
abstract class String {}
abstract class int {}

abstract class Iterator<E> { E get current; }

abstract class Iterable<E> {
  Iterator<E> get iterator;
  E get first;
  E get last;
  E get single;
  E get firstOrNull;
  E elementAt(int index);
  E firstWhere(bool Function(E) test);
  E lastWhere(bool Function(E) test);
  E singleWhere(bool Function(E) test);
  E reduce(E Function(E, E) combine);
  T fold<T>(T first, T Function(T, E) combine);
  bool any(bool Function(E) test);
  bool every(bool Function(E) test);
  void forEach(void Function(E) visit);
  Iterable<E> where(bool Function(E) test);
  Iterable<T> whereType<T>();
  Iterable<T> cast<T>();
  Iterable<T> map<T>(T Function(E) change);
  Iterable<T> expand<T>(Iterable<T> Function(E) change);
  Iterable<E> skip(int count);
  Iterable<E> take(int count);
  List<E> toList();
  Set<E> toSet();
}

abstract class List<E> extends Iterable<E> {
  Iterable<E> get reversed;
  E operator [](int index);
  E removeAt(int index);
  E removeLast();
  List<E> sublist(int start);
  void removeWhere(bool Function(E) test);
  void sort(int Function(E, E) compare);
}

abstract class Set<E> extends Iterable<E> {}
abstract class Queue<E> extends List<E> { E removeFirst(); }
abstract class MapEntry<K, V> { K get key; V get value; }

abstract class Map<K, V> {
  Iterable<K> get keys;
  Iterable<V> get values;
  Iterable<MapEntry<K, V>> get entries;
  V operator [](K key);
  V remove(K key);
  V putIfAbsent(K key, V Function() make);
  void forEach(void Function(K, V) visit);
}

abstract class Future<T> {
  T get awaited;
  Future<R> then<R>(R Function(T) next);
  Future<T> catchError(Function handle);
  Future<T> whenComplete(Function action);
  Future<T> timeout(Duration limit);
}

abstract class FutureOr<T> extends Future<T> {}
abstract class Completer<T> { Future<T> get future; }

abstract class Stream<T> {
  Iterator<T> get iterator;
  Future<T> get first;
  Future<List<T>> toList();
  Stream<T> where(bool Function(T) test);
  Stream<R> map<R>(R Function(T) change);
  StreamSubscription<T> listen(void Function(T) visit);
}

abstract class StreamController<T> { Stream<T> get stream; }
