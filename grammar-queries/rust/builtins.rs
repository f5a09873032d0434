// The standard types through which the project's own types pass. This file is read by tql, not compiled.
// A member that is not listed is still known to lie outside the project; only its result is unknown.
// `branch` is the step of `?`, `Output` that of `.await`, and `Target` that of a dereference.

trait Any {
    fn clone(&self) -> Self;
    fn to_owned(&self) -> Self;
    fn default() -> Self;
    fn to_string(&self) -> String;
    // What the usual pin projection macros add has the fields of the pinned type.
    fn project(self) -> Self;
}

trait Deref { type Target; }
trait Future { type Output; }
trait IntoIterator { type Item; fn into_iter(self) -> impl Iterator<Item = Self::Item>; }

trait Iterator {
    type Item;
    fn next(&mut self) -> Option<Self::Item>;
    fn last(self) -> Option<Self::Item>;
    fn nth(self, n: usize) -> Option<Self::Item>;
    fn peek(&mut self) -> Option<Self::Item>;
    fn into_iter(self) -> Self;
    fn by_ref(self) -> Self;
    fn chain(self) -> Self;
    fn cloned(self) -> Self;
    fn copied(self) -> Self;
    fn peekable(self) -> Self;
    fn rev(self) -> Self;
    fn skip(self) -> Self;
    fn take(self) -> Self;
    fn filter(self, test: fn(Self::Item) -> bool) -> Self;
    fn take_while(self, test: fn(Self::Item) -> bool) -> Self;
    fn skip_while(self, test: fn(Self::Item) -> bool) -> Self;
    fn enumerate(self) -> impl Iterator<Item = (usize, Self::Item)>;
    fn zip<U>(self, other: impl IntoIterator<Item = U> + Iterator<Item = U>) -> impl Iterator<Item = (Self::Item, U)>;
    fn map<U>(self, change: fn(Self::Item) -> U) -> impl Iterator<Item = U>;
    fn filter_map<U>(self, change: fn(Self::Item) -> Option<U>) -> impl Iterator<Item = U>;
    fn flat_map<U>(self, change: fn(Self::Item) -> (impl IntoIterator<Item = U> + Iterator<Item = U>)) -> impl Iterator<Item = U>;
    fn find(self, test: fn(Self::Item) -> bool) -> Option<Self::Item>;
    fn find_map<U>(self, change: fn(Self::Item) -> Option<U>) -> Option<U>;
    fn min_by_key(self, key: fn(Self::Item)) -> Option<Self::Item>;
    fn max_by_key(self, key: fn(Self::Item)) -> Option<Self::Item>;
    fn fold<U>(self, first: U, combine: fn(U, Self::Item) -> U) -> U;
    fn position(self, test: fn(Self::Item) -> bool) -> Option<usize>;
    fn any(self, test: fn(Self::Item) -> bool) -> bool;
    fn all(self, test: fn(Self::Item) -> bool) -> bool;
    fn for_each(self, visit: fn(Self::Item));
    fn collect(self) -> Vec<Self::Item>;
}

enum Option<T> { Some(T), None }
use Option::*;
impl<T> IntoIterator for Option<T> { type Item = T; }
impl<T> Option<T> {
    fn branch(self) -> T;
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self) -> T;
    fn unwrap_or_else(self) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_unchecked(self) -> T;
    fn insert(self) -> T;
    fn get_or_insert_with(self) -> T;
    fn as_ref(self) -> Self;
    fn as_mut(self) -> Self;
    fn as_deref(self) -> Self;
    fn as_pin_mut(self) -> Self;
    fn cloned(self) -> Self;
    fn copied(self) -> Self;
    fn take(self) -> Self;
    fn replace(self) -> Self;
    fn or(self) -> Self;
    fn or_else(self) -> Self;
    fn iter(self) -> impl Iterator<Item = T>;
    fn filter(self, test: fn(T) -> bool) -> Self;
    fn is_some_and(self, test: fn(T) -> bool) -> bool;
    fn is_none_or(self, test: fn(T) -> bool) -> bool;
    fn map<U>(self, change: fn(T) -> U) -> Option<U>;
    fn map_or<U>(self, default: U, change: fn(T) -> U) -> U;
    fn map_or_else<U>(self, default: fn() -> U, change: fn(T) -> U) -> U;
    fn and_then<U>(self, change: fn(T) -> Option<U>) -> Option<U>;
    fn ok_or<E>(self, error: E) -> Result<T, E>;
    fn ok_or_else<E>(self, error: fn() -> E) -> Result<T, E>;
}

enum Result<T, E> { Ok(T), Err(E) }
use Result::*;
impl<T, E> Result<T, E> {
    fn branch(self) -> T;
    fn unwrap(self) -> T;
    fn expect(self) -> T;
    fn unwrap_or(self) -> T;
    fn unwrap_or_default(self) -> T;
    fn unwrap_or_else(self, recover: fn(E) -> T) -> T;
    fn unwrap_err(self) -> E;
    fn ok(self) -> Option<T>;
    fn err(self) -> Option<E>;
    fn as_ref(self) -> Self;
    fn as_mut(self) -> Self;
    fn map<U>(self, change: fn(T) -> U) -> Result<U, E>;
    fn map_err<F>(self, change: fn(E) -> F) -> Result<T, F>;
    fn and_then<U>(self, change: fn(T) -> Result<U, E>) -> Result<U, E>;
}

enum Poll<T> { Ready(T), Pending }
impl<T> Poll<T> { fn map<U>(self, change: fn(T) -> U) -> Poll<U>; }

trait Collection<T>: IntoIterator<Item = T> {
    fn new() -> Self;
    fn with_capacity() -> Self;
    fn index(&self) -> T;
    fn iter(&self) -> impl Iterator<Item = T>;
    fn iter_mut(&self) -> impl Iterator<Item = T>;
    fn drain(&self) -> impl Iterator<Item = T>;
    fn get(&self) -> Option<T>;
    fn get_mut(&self) -> Option<T>;
    fn first(&self) -> Option<T>;
    fn last(&self) -> Option<T>;
    fn last_mut(&self) -> Option<T>;
    fn front(&self) -> Option<T>;
    fn back(&self) -> Option<T>;
    fn pop(&self) -> Option<T>;
    fn pop_front(&self) -> Option<T>;
    fn pop_back(&self) -> Option<T>;
    fn remove(&self) -> T;
    fn swap_remove(&self) -> T;
    fn to_vec(&self) -> Vec<T>;
    fn retain(&self, keep: fn(T) -> bool);
    fn sort_by_key(&self, key: fn(T));
}
struct Slice<T>;
impl<T> Collection<T> for Slice<T> {}
struct Vec<T>;
impl<T> Collection<T> for Vec<T> {}
struct VecDeque<T>;
impl<T> Collection<T> for VecDeque<T> {}
struct HashSet<T>;
impl<T> Collection<T> for HashSet<T> {}
struct BTreeSet<T>;
impl<T> Collection<T> for BTreeSet<T> {}
struct BinaryHeap<T>;
impl<T> Collection<T> for BinaryHeap<T> {}

trait Map<K, V>: IntoIterator<Item = (K, V)> {
    fn new() -> Self;
    fn index(&self) -> V;
    fn get(&self) -> Option<V>;
    fn get_mut(&self) -> Option<V>;
    fn remove(&self) -> Option<V>;
    fn entry(&self) -> Entry<V>;
    fn iter(&self) -> impl Iterator<Item = (K, V)>;
    fn iter_mut(&self) -> impl Iterator<Item = (K, V)>;
    fn keys(&self) -> impl Iterator<Item = K>;
    fn values(&self) -> impl Iterator<Item = V>;
    fn values_mut(&self) -> impl Iterator<Item = V>;
}
struct HashMap<K, V>;
impl<K, V> Map<K, V> for HashMap<K, V> {}
struct BTreeMap<K, V>;
impl<K, V> Map<K, V> for BTreeMap<K, V> {}

struct Entry<V>;
impl<V> Entry<V> { fn or_default(self) -> V; fn or_insert(self) -> V; fn or_insert_with(self) -> V; }

struct Box<T>;
impl<T> Deref for Box<T> { type Target = T; }
impl<T> Box<T> {
    type Target = T;
    fn new(value: T) -> Self;
    fn pin(value: T) -> Pin<T>;
    fn from_raw(pointer: Pointer<T>) -> Self;
    fn as_ref(&self) -> T;
    fn as_mut(&self) -> T;
}

trait Wrapper<T>: Deref<Target = T> {
    fn into_inner(this: Self) -> T;
}
struct MutexGuard<T>;
impl<T> Wrapper<T> for MutexGuard<T> {}
struct RwLockReadGuard<T>;
impl<T> Wrapper<T> for RwLockReadGuard<T> {}
struct RwLockWriteGuard<T>;
impl<T> Wrapper<T> for RwLockWriteGuard<T> {}
struct Ref<T>;
impl<T> Wrapper<T> for Ref<T> {}
struct RefMut<T>;
impl<T> Wrapper<T> for RefMut<T> {}
struct Cow<T>;
impl<T> Wrapper<T> for Cow<T> {}
struct LazyLock<T>;
impl<T> Wrapper<T> for LazyLock<T> {}
struct ManuallyDrop<T>;
impl<T> ManuallyDrop<T> { fn new(value: T) -> Self; fn from_raw(pointer: Pointer<T>) -> Self; }
impl<T> Wrapper<T> for ManuallyDrop<T> {}

trait Shared<T>: Wrapper<T> { fn clone(&self) -> Self; fn as_ref(&self) -> T; fn downgrade(this: Self) -> Weak<T>; }
struct Arc<T>;
impl<T> Arc<T> { type Target = T; fn new(value: T) -> Self; fn from_raw(pointer: Pointer<T>) -> Self; }
impl<T> Shared<T> for Arc<T> {}
struct Rc<T>;
impl<T> Rc<T> { type Target = T; fn new(value: T) -> Self; fn from_raw(pointer: Pointer<T>) -> Self; }
impl<T> Shared<T> for Rc<T> {}
struct Weak<T>;
impl<T> Weak<T> { fn upgrade(&self) -> Option<Arc<T>>; }

struct Pin<T>;
impl<T> Deref for Pin<T> { type Target = T; }
impl<T> Pin<T> {
    type Target = T;
    fn new(pointer: T) -> Self;
    fn new_unchecked(pointer: T) -> Self;
    fn as_ref(&self) -> Self;
    fn as_mut(&self) -> Self;
    fn get_ref(self) -> T;
    fn get_mut(self) -> T;
    fn get_unchecked_mut(self) -> T;
}

struct Mutex<T>;
impl<T> Mutex<T> { fn new(value: T) -> Self; fn lock(&self) -> Result<MutexGuard<T>>; fn try_lock(&self) -> Result<MutexGuard<T>>; }
struct RwLock<T>;
impl<T> RwLock<T> { fn new(value: T) -> Self; fn read(&self) -> Result<RwLockReadGuard<T>>; fn write(&self) -> Result<RwLockWriteGuard<T>>; }
struct RefCell<T>;
impl<T> RefCell<T> { fn new(value: T) -> Self; fn borrow(&self) -> Ref<T>; fn borrow_mut(&self) -> RefMut<T>; fn take(&self) -> T; }
struct Cell<T>;
impl<T> Cell<T> { fn new(value: T) -> Self; fn get(&self) -> T; fn take(&self) -> T; fn replace(&self) -> T; }
struct OnceLock<T>;
impl<T> OnceLock<T> { fn get(&self) -> Option<T>; fn get_or_init(&self) -> T; }
struct OnceCell<T>;
impl<T> OnceCell<T> { fn get(&self) -> Option<T>; fn get_or_init(&self) -> T; }
struct LocalKey<T>;
impl<T> LocalKey<T> { fn with<R>(&self, visit: fn(T) -> R) -> R; fn try_with<R>(&self, visit: fn(T) -> R) -> Result<R>; }
struct AtomicPtr<T>;
impl<T> AtomicPtr<T> { fn load(&self) -> Pointer<T>; fn swap(&self) -> Pointer<T>; }
struct UnsafeCell<T>;
impl<T> UnsafeCell<T> { fn new(value: T) -> Self; fn get(&self) -> Pointer<T>; fn get_mut(&self) -> T; }

struct Pointer<T>;
impl<T> Deref for Pointer<T> { type Target = T; }
struct NonNull<T>;
impl<T> NonNull<T> {
    fn from(value: T) -> Self;
    fn new_unchecked(pointer: Pointer<T>) -> Self;
    fn as_ref(&self) -> T;
    fn as_mut(&self) -> T;
    fn as_ptr(self) -> Pointer<T>;
}

mod mem { fn take<T>(place: T) -> T; fn replace<T>(place: T, value: T) -> T; }

struct String;
impl Deref for String { type Target = str; }
impl String { fn new() -> Self; }
struct str;
struct bool;
impl bool { fn then<T>(self, make: fn() -> T) -> Option<T>; fn then_some<T>(self, value: T) -> Option<T>; }
struct char;
struct u8;
struct u16;
struct u32;
struct u64;
struct usize;
struct i32;
struct i64;
struct f32;
struct f64;
fn drop<T>(value: T);

// Macros.
fn ready<T>(poll: Poll<T>) -> T;
fn pin<T>(value: T) -> Pin<T>;
fn vec<T>(item: T) -> Vec<T>;
fn dbg<T>(value: T) -> T;
fn format() -> String;
