// The standard types through which the project's own types pass, and those that tell overloads apart.
// A member that is not listed is still known to lie outside the project; only its result is unknown.
// Parameters are listed only as far as they are needed to choose an overload or to type a lambda.

class Object {
    String toString(); boolean equals(Object other); int hashCode(); Class<Object> getClass(); Object clone();
    void notify(); void notifyAll(); void wait();
}

// A primitive inherits from what it widens to, and then from its box.

final class boolean implements Boolean {}
final class byte extends short implements Byte {}
final class short extends int implements Short {}
final class char extends int implements Character {}
final class int extends long implements Integer {}
final class long extends float implements Long {}
final class float extends double implements Float {}
final class double implements Double {}
class Number { int intValue(); long longValue(); float floatValue(); double doubleValue(); }
final class Boolean { static boolean parseBoolean(); static Boolean valueOf(); static String toString(); boolean booleanValue(); }
final class Byte extends Number {}
final class Short extends Number {}
final class Integer extends Number {
    static int MAX_VALUE, MIN_VALUE;
    static int parseInt(); static Integer valueOf(); static String toString(); static String toHexString();
}
final class Long extends Number { static long MAX_VALUE, MIN_VALUE; static long parseLong(); static Long valueOf(); static String toString(); }
final class Float extends Number {
    static float NaN, MAX_VALUE, MIN_VALUE, POSITIVE_INFINITY, NEGATIVE_INFINITY;
    static float parseFloat(); static Float valueOf();
}
final class Double extends Number {
    static double NaN, MAX_VALUE, MIN_VALUE, POSITIVE_INFINITY, NEGATIVE_INFINITY;
    static double parseDouble(); static Double valueOf(); static String toString();
}
class BigInteger extends Number { static BigInteger valueOf(); BigInteger add(); }
class BigDecimal extends Number { static BigDecimal valueOf(); BigDecimal add(); }
final class Character { static char toLowerCase(); static char toUpperCase(); static char[] toChars(); static String toString(); }
final class Math { static <T> T min(T a); static <T> T max(T a); static <T> T abs(T a); }
final class System { static long currentTimeMillis(); static long nanoTime(); static String getProperty(); static String getenv(); }
final class Runtime { static Runtime getRuntime(); }
class Thread implements Runnable { static Thread currentThread(); }
class array<T> { int length; T get(int index); T[] clone(); Iterator<T> iterator(); }

interface CharSequence { int length(); char charAt(); CharSequence subSequence(); }
interface Appendable { Appendable append(); }
final class String implements CharSequence, Comparable<String> {
    static String valueOf(); static String format(); static String join();
    String substring(); String trim(); String strip(); String toLowerCase(); String toUpperCase(); String concat(); String intern();
    String replace(); String replaceAll(); String replaceFirst(); String repeat(); String formatted(); String[] split();
    char[] toCharArray(); byte[] getBytes(); int indexOf(); int lastIndexOf(); int codePointAt();
    boolean isEmpty(); boolean contains(); boolean startsWith(); boolean endsWith(); boolean matches(); boolean equalsIgnoreCase();
}
final class StringBuilder implements CharSequence, Appendable { StringBuilder append(); StringBuilder insert(); String substring(); }
final class Pattern { static Pattern compile(); Matcher matcher(); }
final class Matcher { String group(); String replaceAll(); }

interface Type {}
final class Class<T> implements Type {
    T cast(); T newInstance(); T[] getEnumConstants(); String getName(); String getSimpleName();
    String getCanonicalName(); Class<Object> getComponentType(); Class<Object> getSuperclass();
}
class Enum<E> implements Comparable<E> { static E[] values(); static E valueOf(); String name(); int ordinal(); }
class Throwable { String getMessage(); Throwable getCause(); }
class Error extends Throwable {}
class Exception extends Throwable {}
class RuntimeException extends Exception {}
class IllegalArgumentException extends RuntimeException {}
class IllegalStateException extends RuntimeException {}
class IOException extends Exception {}
class Reader {}
class StringReader extends Reader {}
class Writer implements Appendable {}
class StringWriter extends Writer {}

// Functions

interface Comparable<T> { int compareTo(T other); }
interface Runnable { void run(); }
interface Callable<V> { V call(); }
interface Supplier<T> { T get(); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface Function<T, R> { R apply(T value); }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> extends Function<T, T> {}
interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> { boolean test(T value); }
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface ToIntFunction<T> { int applyAsInt(T value); }
interface ToLongFunction<T> { long applyAsLong(T value); }
interface ToDoubleFunction<T> { double applyAsDouble(T value); }
interface IntFunction<R> { R apply(int value); }
interface Comparator<T> {
    int compare(T first, T second);
    static <U> Comparator<U> comparing(Consumer<U> key) {}
    static <U> Comparator<U> comparingInt(Consumer<U> key) {}
    default Comparator<T> thenComparing(Consumer<T> key) {}
    default Comparator<T> reversed() {}
}

// Collections

interface Iterator<E> { E next(); boolean hasNext(); }
interface ListIterator<E> extends Iterator<E> { E previous(); }
interface Enumeration<E> { E nextElement(); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> action) {} }
interface Collection<E> extends Iterable<E> {
    int size(); boolean isEmpty(); boolean contains(Object item); boolean add(E item); boolean removeIf(Predicate<E> test);
    Stream<E> stream(); Stream<E> parallelStream(); <T> T toArray(T target);
}
interface List<E> extends Collection<E> {
    static <T> List<T> of(T... items); static <T> List<T> copyOf(Collection<T> items);
    E get(int index); E set(int index, E item); E remove(int index); E getFirst(); E getLast(); E removeFirst(); E removeLast();
    int indexOf(); List<E> subList(); List<E> reversed(); ListIterator<E> listIterator();
    void sort(Comparator<E> order); void replaceAll(UnaryOperator<E> change);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... items); static <T> Set<T> copyOf(Collection<T> items); }
interface SortedSet<E> extends Set<E> { E first(); E last(); }
interface NavigableSet<E> extends SortedSet<E> { E floor(); E ceiling(); E pollFirst(); E pollLast(); }
interface Queue<E> extends Collection<E> { E peek(); E poll(); E remove(); E element(); }
interface BlockingQueue<E> extends Queue<E> { E take(); }
interface Deque<E> extends Queue<E> {
    E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); E removeFirst(); E removeLast();
    Iterator<E> descendingIterator();
}
class AbstractCollection<E> implements Collection<E> {}
class AbstractList<E> implements List<E> {}
class AbstractSet<E> implements Set<E> {}
class ArrayList<E> extends AbstractList<E> { ArrayList(Collection<E> items) {} }
class LinkedList<E> implements List<E>, Deque<E> { LinkedList(Collection<E> items) {} }
class CopyOnWriteArrayList<E> implements List<E> {}
class Vector<E> implements List<E> { E elementAt(); E firstElement(); E lastElement(); }
class Stack<E> extends Vector<E> { E push(); E pop(); E peek(); }
class ArrayDeque<E> implements Deque<E> {}
class PriorityQueue<E> implements Queue<E> {}
class ConcurrentLinkedQueue<E> implements Queue<E> {}
class LinkedBlockingQueue<E> implements BlockingQueue<E> {}
class HashSet<E> extends AbstractSet<E> { HashSet(Collection<E> items) {} }
class LinkedHashSet<E> extends HashSet<E> {}
class TreeSet<E> implements NavigableSet<E> {}
class EnumSet<E> implements Set<E> { static <T> EnumSet<T> allOf(Class<T> type); }

interface Map<K, V> {
    interface Entry<K, V> { K getKey(); V getValue(); V setValue(); }
    static <A, B> Map<A, B> of(A key, B value);
    V get(); V getOrDefault(); V put(K key, V value); V putIfAbsent(); V remove(); V replace(); int size();
    V computeIfAbsent(K key, Function<K, V> make); V computeIfPresent(K key, BiFunction<K, V, V> change);
    V compute(K key, BiFunction<K, V, V> change); V merge(K key, V value, BinaryOperator<V> join);
    Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet(); void forEach(BiConsumer<K, V> action);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); }
interface NavigableMap<K, V> extends SortedMap<K, V> { Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); Entry<K, V> floorEntry(); Entry<K, V> ceilingEntry(); }
interface ConcurrentMap<K, V> extends Map<K, V> {}
class AbstractMap<K, V> implements Map<K, V> {}
class HashMap<K, V> extends AbstractMap<K, V> {}
class LinkedHashMap<K, V> extends HashMap<K, V> {}
class IdentityHashMap<K, V> implements Map<K, V> {}
class WeakHashMap<K, V> implements Map<K, V> {}
class EnumMap<K, V> implements Map<K, V> {}
class Hashtable<K, V> implements Map<K, V> {}
class TreeMap<K, V> implements NavigableMap<K, V> {}
class ConcurrentHashMap<K, V> implements ConcurrentMap<K, V> {}

class Arrays {
    static <T> List<T> asList(T... items); static <T> Stream<T> stream(T[] items); static <T> T copyOf(T items); static <T> T copyOfRange(T items);
    static <T> void sort(T[] items, Comparator<T> order); static String toString();
}
class Collections {
    static <T> List<T> emptyList(); static <T> Set<T> emptySet(); static <K, V> Map<K, V> emptyMap();
    static <T> List<T> singletonList(T item); static <T> Set<T> singleton(T item); static <K, V> Map<K, V> singletonMap(K key, V value);
    static <T> List<T> unmodifiableList(List<T> items); static <T> Set<T> unmodifiableSet(Set<T> items); static <K, V> Map<K, V> unmodifiableMap(Map<K, V> map);
    static <T> T min(Collection<T> items, Comparator<T> order); static <T> T max(Collection<T> items, Comparator<T> order);
    static <T> void sort(List<T> items, Comparator<T> order);
}
class Objects { static <T> T requireNonNull(T value); static <T> T requireNonNullElse(T value); static String toString(); }

// Streams and wrappers

interface Stream<T> {
    static <U> Stream<U> of(U... items); static <U> Stream<U> concat(Stream<U> first); static <U> Stream<U> iterate(U seed, UnaryOperator<U> step);
    Stream<T> filter(Predicate<T> test); Stream<T> takeWhile(Predicate<T> test); Stream<T> dropWhile(Predicate<T> test); Stream<T> peek(Consumer<T> action);
    Stream<T> sorted(Comparator<T> order); Stream<T> distinct(); Stream<T> limit(); Stream<T> skip(); Stream<T> parallel();
    <R> Stream<R> map(Function<T, R> change); <R> Stream<R> flatMap(Function<T, Stream<R>> change);
    void mapToInt(Consumer<T> change); void mapToLong(Consumer<T> change); void mapToDouble(Consumer<T> change);
    void forEach(Consumer<T> action); void forEachOrdered(Consumer<T> action);
    boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
    Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order);
    Optional<T> reduce(BinaryOperator<T> join); T reduce(T start, BinaryOperator<T> join);
    List<T> toList(); Iterator<T> iterator(); long count();
    List<T> collect(ListCollector collector); Set<T> collect(SetCollector collector); <R> R collect(Collector<R> collector);
}
interface Collector<R> {}
final class ListCollector {}
final class SetCollector {}
class Collectors {
    static ListCollector toList(); static ListCollector toUnmodifiableList(); static SetCollector toSet(); static Collector<String> joining();
}
final class Optional<T> {
    static <U> Optional<U> of(U value); static <U> Optional<U> ofNullable(U value);
    T get(); T orElse(); T orElseGet(Supplier<T> other); T orElseThrow(); Stream<T> stream(); Optional<T> or(); Optional<T> filter(Predicate<T> test);
    <R> Optional<R> map(Function<T, R> change); <R> Optional<R> flatMap(Function<T, Optional<R>> change);
    void ifPresent(Consumer<T> action); void ifPresentOrElse(Consumer<T> action, Runnable otherwise);
}
interface Future<V> { V get(); }
class CompletableFuture<T> implements Future<T> {
    static <U> CompletableFuture<U> supplyAsync(Supplier<U> task); static <U> CompletableFuture<U> completedFuture(U value);
    T join(); <R> CompletableFuture<R> thenApply(Function<T, R> change); <R> CompletableFuture<R> thenCompose(Function<T, CompletableFuture<R>> change);
    CompletableFuture<Object> thenAccept(Consumer<T> action); CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> action);
}
class ThreadLocal<T> { static <U> ThreadLocal<U> withInitial(Supplier<U> make); T get(); }
class AtomicReference<V> { V get(); V getAndSet(); V updateAndGet(UnaryOperator<V> change); }
class Reference<T> { T get(); }
class WeakReference<T> extends Reference<T> {}
class SoftReference<T> extends Reference<T> {}
class ServiceLoader<S> implements Iterable<S> { static <T> ServiceLoader<T> load(Class<T> service); }
