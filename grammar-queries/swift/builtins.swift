// The standard types through which the project's own types pass. This file is read by tql, not compiled.
// A member that is not listed is still known to lie outside the project; only its result is unknown.

struct Metatype<T> {}
struct Int {}
struct Double {}
struct Bool {}
struct String {}

struct Iterator<Element> { func next() -> Element {} }

class Sequence<Element> {
    var first: Element
    var last: Element
    var lazy: Self
    func makeIterator() -> Iterator<Element> {}
    func first(where test: (Element) -> Bool) -> Element {}
    func last(where test: (Element) -> Bool) -> Element {}
    func firstIndex(where test: (Element) -> Bool) -> Int {}
    func contains(where test: (Element) -> Bool) -> Bool {}
    func allSatisfy(_ test: (Element) -> Bool) -> Bool {}
    func removeAll(where test: (Element) -> Bool) {}
    func forEach(_ visit: (Element) -> Void) {}
    func filter(_ test: (Element) -> Bool) -> Array<Element> {}
    func map<U>(_ change: (Element) -> U) -> Array<U> {}
    func compactMap<U>(_ change: (Element) -> U) -> Array<U> {}
    func flatMap<U>(_ change: (Element) -> Sequence<U>) -> Array<U> {}
    func reduce<U>(_ first: U, _ combine: (U, Element) -> U) -> U {}
    func reduce<U>(into first: U, _ combine: (U, Element) -> Void) -> U {}
    func sorted(by order: (Element, Element) -> Bool = less) -> Array<Element> {}
    func min(by order: (Element, Element) -> Bool = less) -> Element {}
    func max(by order: (Element, Element) -> Bool = less) -> Element {}
    func enumerated() -> Array<(Int, Element)> {}
    func reversed() -> Array<Element> {}
    func prefix(_ count: Int) -> Array<Element> {}
    func suffix(_ count: Int) -> Array<Element> {}
    func dropFirst(_ count: Int = 1) -> Array<Element> {}
    func dropLast(_ count: Int = 1) -> Array<Element> {}
    func append(_ element: Element) {}
    func insert(_ element: Element, at index: Int = 0) {}
    func remove(at index: Int) -> Element {}
    func removeFirst() -> Element {}
    func removeLast() -> Element {}
    func popLast() -> Element {}
    func randomElement() -> Element {}
}

class Collection<Element>: Sequence<Element> {}
class Array<Element>: Collection<Element> { subscript(_ index: Int) -> Element { get {} } }
class Set<Element>: Collection<Element> {}
class AsyncStream<Element>: Sequence<Element> {}
class AsyncThrowingStream<Element, Failure>: Sequence<Element> {}

class Dictionary<Key, Value>: Collection<(Key, Value)> {
    var keys: Array<Key>
    var values: Array<Value>
    subscript(_ key: Key, default value: Value = none) -> Value { get {} }
    func removeValue(forKey key: Key) -> Value {}
    func mapValues<U>(_ change: (Value) -> U) -> Dictionary<Key, U> {}
}

enum Result<Success, Failure> {
    case success(Success)
    case failure(Failure)
    func get() -> Success {}
    func map<U>(_ change: (Success) -> U) -> Result<U, Failure> {}
    func mapError<U>(_ change: (Failure) -> U) -> Result<Success, U> {}
    func flatMap<U>(_ change: (Success) -> Result<U, Failure>) -> Result<U, Failure> {}
}

struct Task<Success, Failure> { var value: Success }

func zip<A, B>(_ left: Sequence<A>, _ right: Sequence<B>) -> Array<(A, B)> {}
func XCTUnwrap<T>(_ value: T) -> T {}
