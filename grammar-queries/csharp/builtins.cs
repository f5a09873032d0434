// The standard types through which the project's own types pass, and those that tell overloads apart.
// A member that is not listed is still known to lie outside the project; only its result is unknown.
// `_await` and `_out` are the steps of `await` and of `TryGetValue(key, out var value)`.

class object { string ToString(); bool Equals(object other); int GetHashCode(); Type GetType(); static bool ReferenceEquals(); }

// A primitive inherits from what it widens to.

sealed class bool {}
sealed class byte : short {}
sealed class sbyte : short {}
sealed class short : int {}
sealed class ushort : int {}
sealed class char : int {}
sealed class int : long { static int Parse(); static int MaxValue, MinValue; }
sealed class uint : long {}
sealed class long : float, decimal { static long Parse(); static long MaxValue, MinValue; }
sealed class ulong : float, decimal {}
sealed class float : double {}
sealed class double {}
sealed class decimal {}
class string : IEnumerable<char> {
    static string Empty; int Length; char this[int index] { get; }
    static string Format(); static string Join(); static string Concat();
    string Substring(); string Trim(); string TrimStart(); string TrimEnd(); string Replace(); string[] Split();
    string ToLower(); string ToUpper(); string ToLowerInvariant(); string ToUpperInvariant(); int IndexOf();
}
class Type { string Name; string FullName; }
class Exception { string Message; Exception InnerException; }
class ArgumentException : Exception {}
class InvalidOperationException : Exception {}
class NotImplementedException : Exception {}
class NotSupportedException : Exception {}
class TextWriter {}
class StringWriter : TextWriter {}
class StreamWriter : TextWriter {}

delegate void Action();
delegate void Action<A>(A a);
delegate void Action<A, B>(A a, B b);
delegate void Action<A, B, C>(A a, B b, C c);
delegate R Func<R>();
delegate R Func<A, R>(A a);
delegate R Func<A, B, R>(A a, B b);
delegate R Func<A, B, C, R>(A a, B b, C c);
delegate bool Predicate<T>(T value);
delegate int Comparison<T>(T first, T second);
delegate void EventHandler<T>(object sender, T arguments);

// Collections, with the query operators as members

interface IEnumerator<T> { T Current { get; } }
interface IEnumerable {}
interface IEnumerable<T> : IEnumerable {
    IEnumerator<T> GetEnumerator();
    IEnumerable<T> Where(Func<T, bool> test); IEnumerable<T> TakeWhile(Func<T, bool> test); IEnumerable<T> SkipWhile(Func<T, bool> test);
    IEnumerable<T> OrderBy(Action<T> key); IEnumerable<T> OrderByDescending(Action<T> key); IEnumerable<T> ThenBy(Action<T> key);
    IEnumerable<T> ThenByDescending(Action<T> key); IEnumerable<T> DistinctBy(Action<T> key);
    IEnumerable<T> Distinct(); IEnumerable<T> Skip(); IEnumerable<T> Take(); IEnumerable<T> Reverse(); IEnumerable<T> Concat(); IEnumerable<T> Append();
    IEnumerable<T> Union(); IEnumerable<T> Except(); IEnumerable<T> Intersect(); IEnumerable<T> AsEnumerable(); IEnumerable<T> AsQueryable();
    IEnumerable<R> Select<R>(Func<T, R> change); IEnumerable<R> SelectMany<R>(Func<T, IEnumerable<R>> change);
    IEnumerable<R> OfType<R>(); IEnumerable<R> Cast<R>(); IEnumerable<IGrouping<K, T>> GroupBy<K>(Func<T, K> key);
    T First(Func<T, bool> test = null); T FirstOrDefault(Func<T, bool> test = null); T Last(Func<T, bool> test = null);
    T LastOrDefault(Func<T, bool> test = null); T Single(Func<T, bool> test = null); T SingleOrDefault(Func<T, bool> test = null);
    T ElementAt(); T MinBy(Action<T> key); T MaxBy(Action<T> key); R Min<R>(Func<T, R> key); R Max<R>(Func<T, R> key); R Sum<R>(Func<T, R> key);
    bool Any(Func<T, bool> test = null); bool All(Func<T, bool> test); int Count(Func<T, bool> test = null);
    List<T> ToList(); T[] ToArray(); HashSet<T> ToHashSet();
    Dictionary<K, T> ToDictionary<K>(Func<T, K> key); Dictionary<K, V> ToDictionary<K, V>(Func<T, K> key, Func<T, V> value);
}
interface IAsyncEnumerable<T> { IEnumerator<T> GetEnumerator(); }
// With the operators of Entity Framework.
interface IQueryable<T> : IEnumerable<T> {
    IQueryable<T> Where(Func<T, bool> test); IQueryable<T> Skip(); IQueryable<T> Take(); IQueryable<T> Distinct(); IQueryable<T> AsQueryable();
    IQueryable<T> OrderBy(Action<T> key); IQueryable<T> OrderByDescending(Action<T> key); IQueryable<T> ThenBy(Action<T> key);
    IQueryable<T> ThenByDescending(Action<T> key); IQueryable<R> Select<R>(Func<T, R> change);
    IQueryable<T> Include(Action<T> relation); IQueryable<T> ThenInclude(); IQueryable<T> AsNoTracking(); IQueryable<T> AsTracking();
    IQueryable<T> AsSplitQuery(); IQueryable<T> IgnoreQueryFilters();
    Task<T> FirstAsync(Func<T, bool> test = null); Task<T> FirstOrDefaultAsync(Func<T, bool> test = null);
    Task<T> SingleAsync(Func<T, bool> test = null); Task<T> SingleOrDefaultAsync(Func<T, bool> test = null);
    Task<T> LastAsync(Func<T, bool> test = null); Task<T> LastOrDefaultAsync(Func<T, bool> test = null);
    Task<bool> AnyAsync(Func<T, bool> test = null); Task<bool> AllAsync(Func<T, bool> test); Task<int> CountAsync(Func<T, bool> test = null);
    Task<List<T>> ToListAsync(); Task<T[]> ToArrayAsync();
    int ExecuteUpdate(Action<SetPropertyCalls<T>> changes); Task<int> ExecuteUpdateAsync(Action<SetPropertyCalls<T>> changes);
}
interface IOrderedQueryable<T> : IQueryable<T> {}
class DbSet<T> : IQueryable<T> { T Find(); Task<T> FindAsync(); }
class SetPropertyCalls<T> { SetPropertyCalls<T> SetProperty(Action<T> property, Action<T> value); }
interface IOrderedEnumerable<T> : IEnumerable<T> {}
interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
interface IReadOnlyCollection<T> : IEnumerable<T> {}
interface ICollection<T> : IEnumerable<T> {}
interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int index] { get; } }
interface IList<T> : ICollection<T> { T this[int index] { get; } }
interface ISet<T> : ICollection<T> {}
class Array<T> : IList<T>, IReadOnlyList<T> { int Length; }
class List<T> : IList<T>, IReadOnlyList<T> { T Find(Predicate<T> test); void ForEach(Action<T> action); int RemoveAll(Predicate<T> test); void Sort(Comparison<T> order); }
class Collection<T> : IList<T> {}
class ReadOnlyCollection<T> : IReadOnlyList<T> {}
class ObservableCollection<T> : IList<T> {}
class ImmutableArray<T> : IReadOnlyList<T> {}
class ImmutableList<T> : IReadOnlyList<T> {}
class Span<T> : IReadOnlyList<T> {}
class ReadOnlySpan<T> : IReadOnlyList<T> {}
class HashSet<T> : ISet<T>, IReadOnlyCollection<T> {}
class Queue<T> : IReadOnlyCollection<T> { T Dequeue(); T Peek(); T _out; }
class ConcurrentQueue<T> : Queue<T> {}
class Stack<T> : IReadOnlyCollection<T> { T Pop(); T Peek(); T _out; }
sealed class KeyValuePair<K, V> { K Key; V Value; }
interface IReadOnlyDictionary<K, V> : IEnumerable<KeyValuePair<K, V>> {
    V this[K key] { get; } IEnumerable<K> Keys { get; } IEnumerable<V> Values { get; } V _out { get; } V GetValueOrDefault();
}
interface IDictionary<K, V> : IReadOnlyDictionary<K, V> {}
class Dictionary<K, V> : IDictionary<K, V> {}
class SortedDictionary<K, V> : IDictionary<K, V> {}
class ConcurrentDictionary<K, V> : IDictionary<K, V> { V GetOrAdd(K key, Func<K, V> make); }

// Wrappers

class Task { static Task<T> FromResult<T>(T value); static Task<T> Run<T>(Func<T> work); }
class Task<T> : Task { T Result; T _await; Task<T> ConfigureAwait(); Task<T> GetAwaiter(); T GetResult(); }
class ValueTask<T> : Task<T> {}
class Lazy<T> { T Value; }
class AsyncLocal<T> { T Value; }
class ThreadLocal<T> { T Value; }
class Nullable<T> { T Value; }
interface IOptions<T> { T Value { get; } }
interface IServiceProvider { T GetService<T>(); T GetRequiredService<T>(); }
