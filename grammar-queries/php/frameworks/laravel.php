<?php
// Eloquent and facades. Each section stands for the class of its name, or adds to that class if it is installed.

// module: Illuminate.Database.Eloquent.Model

class Model {
    /** @var static */ public $__model__;
    /** @var Builder<static> */ public $__forward__;
    /** @return Builder<static> */ static function query() {}
    /** @return Builder<static> */ static function with() {}
    /** @return Builder<static> */ static function on() {}
    /** @return Collection<int, static> */ static function all() {}
    /** @return \Illuminate\Database\Eloquent\Factories\Factory<static> */ static function factory() {}
    /** @return Builder<static> */ function newQuery() {}
    /** @return static */ function fill() {}
    /** @return static */ function forceFill() {}
    /** @return static */ function fresh() {}
    /** @return static */ function load() {}
    /** @return static */ function loadCount() {}
    /** @return static */ function loadMissing() {}
    /** @return static */ function refresh() {}
    /** @return static */ function replicate() {}
    /** @template R
     * @param class-string<R> $related
     * @return \Illuminate\Database\Eloquent\Relations\Relation<R> */
    function belongsTo($related) {}
    /** @template R
     * @param class-string<R> $related
     * @return \Illuminate\Database\Eloquent\Relations\Relation<R> */
    function belongsToMany($related) {}
    /** @template R
     * @param class-string<R> $related
     * @return \Illuminate\Database\Eloquent\Relations\Relation<R> */
    function hasMany($related) {}
    /** @template R
     * @param class-string<R> $related
     * @return \Illuminate\Database\Eloquent\Relations\Relation<R> */
    function hasManyThrough($related) {}
    /** @template R
     * @param class-string<R> $related
     * @return \Illuminate\Database\Eloquent\Relations\Relation<R> */
    function hasOne($related) {}
    /** @template R
     * @param class-string<R> $related
     * @return \Illuminate\Database\Eloquent\Relations\Relation<R> */
    function hasOneThrough($related) {}
    /** @template R
     * @param class-string<R> $related
     * @return \Illuminate\Database\Eloquent\Relations\Relation<R> */
    function morphMany($related) {}
    /** @template R
     * @param class-string<R> $related
     * @return \Illuminate\Database\Eloquent\Relations\Relation<R> */
    function morphOne($related) {}
    /** @template R
     * @param class-string<R> $related
     * @return \Illuminate\Database\Eloquent\Relations\Relation<R> */
    function morphToMany($related) {}
    /** @template R
     * @param class-string<R> $related
     * @return \Illuminate\Database\Eloquent\Relations\Relation<R> */
    function morphedByMany($related) {}
}

// module: Illuminate.Database.Eloquent.Builder

/** @template T */
class Builder {
    /** @var T */ public $__model__;
    /** @var class-string<T> */ public $__forward__;
    /** @return static */ function addSelect() {}
    /** @return static */ function clone() {}
    /** @return static */ function distinct() {}
    /** @return static */ function doesntHave() {}
    /** @return static */ function groupBy() {}
    /** @return static */ function has() {}
    /** @return static */ function having() {}
    /** @return static */ function havingRaw() {}
    /** @return static */ function inRandomOrder() {}
    /** @return static */ function join() {}
    /** @return static */ function latest() {}
    /** @return static */ function leftJoin() {}
    /** @return static */ function limit() {}
    /** @return static */ function lockForUpdate() {}
    /** @return static */ function offset() {}
    /** @return static */ function oldest() {}
    /** @return static */ function onlyTrashed() {}
    /** @return static */ function orHas() {}
    /** @return static */ function orWhere() {}
    /** @return static */ function orWhereHas() {}
    /** @return static */ function orWhereIn() {}
    /** @return static */ function orWhereNotNull() {}
    /** @return static */ function orWhereNull() {}
    /** @return static */ function orderBy() {}
    /** @return static */ function orderByDesc() {}
    /** @return static */ function orderByRaw() {}
    /** @return static */ function reorder() {}
    /** @return static */ function select() {}
    /** @return static */ function selectRaw() {}
    /** @return static */ function skip() {}
    /** @return static */ function take() {}
    /** @return static */ function tap() {}
    /** @return static */ function unless() {}
    /** @return static */ function when() {}
    /** @return static */ function where() {}
    /** @return static */ function whereBelongsTo() {}
    /** @return static */ function whereBetween() {}
    /** @return static */ function whereColumn() {}
    /** @return static */ function whereDate() {}
    /** @return static */ function whereDoesntHave() {}
    /** @return static */ function whereExists() {}
    /** @return static */ function whereHas() {}
    /** @return static */ function whereIn() {}
    /** @return static */ function whereJsonContains() {}
    /** @return static */ function whereKey() {}
    /** @return static */ function whereLike() {}
    /** @return static */ function whereMonth() {}
    /** @return static */ function whereNot() {}
    /** @return static */ function whereNotIn() {}
    /** @return static */ function whereNotNull() {}
    /** @return static */ function whereNull() {}
    /** @return static */ function whereRaw() {}
    /** @return static */ function whereRelation() {}
    /** @return static */ function whereYear() {}
    /** @return static */ function with() {}
    /** @return static */ function withCount() {}
    /** @return static */ function withSum() {}
    /** @return static */ function withTrashed() {}
    /** @return static */ function withWhereHas() {}
    /** @return static */ function without() {}
    /** @return static */ function withoutGlobalScope() {}
    /** @return static */ function withoutGlobalScopes() {}
    /** @return T */ function create() {}
    /** @return T */ function createOrFirst() {}
    /** @return T */ function find() {}
    /** @return T */ function findOrFail() {}
    /** @return T */ function findOrNew() {}
    /** @return T */ function first() {}
    /** @return T */ function firstOrCreate() {}
    /** @return T */ function firstOrFail() {}
    /** @return T */ function firstOrNew() {}
    /** @return T */ function firstWhere() {}
    /** @return T */ function forceCreate() {}
    /** @return T */ function make() {}
    /** @return T */ function sole() {}
    /** @return T */ function updateOrCreate() {}
    /** @return Collection<int, T> */ function cursor() {}
    /** @return Collection<int, T> */ function cursorPaginate() {}
    /** @return Collection<int, T> */ function findMany() {}
    /** @return Collection<int, T> */ function get() {}
    /** @return Collection<int, T> */ function lazy() {}
    /** @return Collection<int, T> */ function paginate() {}
    /** @return Collection<int, T> */ function simplePaginate() {}
}

// module: Illuminate.Database.Eloquent.Relations.Relation

/** @template T
 * @extends \Illuminate\Database\Eloquent\Builder<T> */
class Relation extends \Illuminate\Database\Eloquent\Builder {
    /** @return static */ function as() {}
    /** @return static */ function latestOfMany() {}
    /** @return static */ function ofMany() {}
    /** @return static */ function oldestOfMany() {}
    /** @return static */ function using() {}
    /** @return static */ function wherePivot() {}
    /** @return static */ function withDefault() {}
    /** @return static */ function withPivot() {}
    /** @return static */ function withTimestamps() {}
}

// module: Illuminate.Database.Eloquent.Collection

/** @template K
 * @template T */
class Collection {
    /** @var T */ public $__model__;
    /** @return T[] */ function getIterator() {}
    /** @return T[] */ function all() {}
    /** @return T */ function find() {}
    /** @return T */ function first() {}
    /** @return T */ function firstWhere() {}
    /** @return T */ function last() {}
    /** @return T */ function offsetGet() {}
    /** @return T */ function random() {}
    /** @return T */ function sole() {}
    /** @return static */ function each() {}
    /** @return static */ function filter() {}
    /** @return static */ function keyBy() {}
    /** @return static */ function load() {}
    /** @return static */ function reject() {}
    /** @return static */ function reverse() {}
    /** @return static */ function sortBy() {}
    /** @return static */ function sortByDesc() {}
    /** @return static */ function take() {}
    /** @return static */ function unique() {}
    /** @return static */ function values() {}
    /** @return static */ function where() {}
    /** @return static */ function whereIn() {}
}

// module: Illuminate.Database.Eloquent.Factories.Factory

/** @template T */
class Factory {
    /** @var T */ public $__model__;
    /** @return static */ function for() {}
    /** @return static */ function has() {}
    /** @return static */ function state() {}
    /** @return T */ function create() {}
    /** @return T */ function createOne() {}
    /** @return T */ function createQuietly() {}
    /** @return T */ function make() {}
    /** @return T */ function makeOne() {}
}

// module: Illuminate.Database.Eloquent.Relations.Pivot

class Pivot extends \Illuminate\Database\Eloquent\Model {}

// module: Illuminate.Foundation.Auth.User

class User extends \Illuminate\Database\Eloquent\Model {}

// module: Illuminate.Support.Facades.Facade

class Facade {
    public $__forward__;
}
