// The standard types and functions through which the project's own types pass.
// `_index` and `_range` are the steps of indexing, and of `range` and `<-`.
package builtin

type slice[T any] struct{}

func (slice[T]) _index() T
func (slice[T]) _range() (int, T)

type hashmap[K, V any] struct{}

func (hashmap[K, V]) _index() V
func (hashmap[K, V]) _range() (K, V)

type channel[T any] struct{}

func (channel[T]) _range() T

type string struct{}

func (string) _index() byte
func (string) _range() (int, rune)

type error interface {
	Error() string
}

type (
	byte = uint8
	rune = int32
	bool struct{}
	int struct{}
	int8 struct{}
	int16 struct{}
	int32 struct{}
	int64 struct{}
	uint struct{}
	uint8 struct{}
	uint16 struct{}
	uint32 struct{}
	uint64 struct{}
	uintptr struct{}
	float32 struct{}
	float64 struct{}
	complex64 struct{}
	complex128 struct{}
	comparable struct{}
)

func append[S any](items S) S
func min[T any](first T) T
func max[T any](first T) T
func len() int
func cap() int
func copy() int
func clear()
func close()
func delete()
func panic()
func recover()
func print()
func println()

// iter

type Seq[V any] struct{}

func (Seq[V]) _range() V

type Seq2[K, V any] struct{}

func (Seq2[K, V]) _range() (K, V)

// slices, maps and cmp

func Clone[S any](items S) S
func Compact[S any](items S) S
func Concat[S any](items S) S
func Delete[S any](items S) S
func DeleteFunc[S any](items S) S
func Insert[S any](items S) S
func Or[T any](first T) T
func MinFunc[T any](items []T) T
func MaxFunc[T any](items []T) T
func Backward[T any](items []T) Seq2[int, T]
func Collect[T any](items Seq[T]) []T
func Sorted[T any](items Seq[T]) []T
func SortedFunc[T any](items Seq[T]) []T
func Keys[K, V any](entries map[K]V) Seq[K]
func Values[K, V any](entries map[K]V) Seq[V]

// sync/atomic

type Pointer[T any] struct{}

func (Pointer[T]) Load() *T
func (Pointer[T]) Swap() *T
