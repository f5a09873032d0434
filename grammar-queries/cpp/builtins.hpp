// The standard types through which the project's own types pass. This file is read by tql, not compiled.
// A member that is not listed is still known to lie outside the project; only its result is unknown.
// The names that end in `_` stand for the types that the language writes with keywords.

struct number_ { number_(number_); };
struct bool_ : number_ {};
struct char_ : number_ {};
struct int_ : number_ {};
struct unsigned_ : number_ {};
struct long_ : number_ {};
struct size_ : number_ {};
struct float_ : number_ {};
struct double_ : number_ {};

template <class T> struct indirect_ { T operator->(); T operator*(); T operator[](); };
template <class T> struct pointer_ : indirect_<T> { T* begin(); T target_(); };
using chars_ = char*;

template <class T> struct unique_ptr : indirect_<T> { T* get(); T* release(); };
template <class T> struct shared_ptr : indirect_<T> { T* get(); };
template <class T> struct weak_ptr { shared_ptr<T> lock(); };
template <class T> struct optional : indirect_<T> { optional(T); T value(); T value_or(); };
template <class T> struct expected : indirect_<T> { T value(); };
template <class T> struct reference_wrapper { T get(); };
template <class T> struct atomic { T load(); T exchange(); };
template <class T> struct future { T get(); };
template <class T> struct enable_shared_from_this { shared_ptr<T> shared_from_this(); };
template <class A, class B> struct pair { A first; B second; };
template <class F> struct function { template <class T> function(T); };

template <class T> struct iterator_ : indirect_<T> {};
template <class T> struct range_ {
    using iterator = iterator_<T>;
    using const_iterator = iterator_<T>;
    using reverse_iterator = iterator_<T>;
    using const_reverse_iterator = iterator_<T>;
    using value_type = T;
    iterator_<T> begin();
    iterator_<T> end();
    iterator_<T> cbegin();
    iterator_<T> cend();
    iterator_<T> rbegin();
    iterator_<T> rend();
    iterator_<T> find();
    iterator_<T> lower_bound();
    iterator_<T> upper_bound();
    iterator_<T> erase();
    size_t size();
    bool empty();
};
template <class T> struct sequence_ : range_<T> {
    T operator[]();
    T at();
    T front();
    T back();
    T top();
    T emplace_back();
    T* data();
};
template <class T> struct vector : sequence_<T> {};
template <class T> struct array : sequence_<T> {};
template <class T> struct span : sequence_<T> {};
template <class T> struct deque : sequence_<T> {};
template <class T> struct list : sequence_<T> {};
template <class T> struct forward_list : sequence_<T> {};
template <class T> struct initializer_list : sequence_<T> {};
template <class T> struct queue : sequence_<T> {};
template <class T> struct priority_queue : sequence_<T> {};
template <class T> struct stack : sequence_<T> {};
template <class T> struct set : range_<T> {};
template <class T> struct multiset : range_<T> {};
template <class T> struct unordered_set : range_<T> {};
template <class K, class V> struct map : range_<pair<K, V>> {
    V operator[]();
    V at();
    pair<iterator_<pair<K, V>>, bool> insert();
    pair<iterator_<pair<K, V>>, bool> emplace();
};
template <class K, class V> struct multimap : map<K, V> {};
template <class K, class V> struct unordered_map : map<K, V> {};

struct string : sequence_<char> { string(char*); char* c_str(); string substr(); size_t length(); size_t find(); };
struct string_view : sequence_<char> { string_view(char*); string_view(string); string_view substr(); };
string to_string();

template <class T> T move(T);
template <class T> T forward(T);
template <class T> T exchange(T, T);
template <class T> T min(T, T);
template <class T> T max(T, T);
template <class T> T ref(T);
template <class T> T cref(T);
template <class T> T next(T);
template <class T> T prev(T);
template <class T> T find(T, ...);
template <class T> T find_if(T, ...);
template <class T> T lower_bound(T, ...);
template <class T> T upper_bound(T, ...);
template <class T> T* addressof(T);
template <class T> unique_ptr<T> make_unique(...);
template <class T> shared_ptr<T> make_shared(...);
template <class T> shared_ptr<T> static_pointer_cast(...);
template <class T> shared_ptr<T> dynamic_pointer_cast(...);
template <class A, class B> pair<A, B> make_pair(A, B);
