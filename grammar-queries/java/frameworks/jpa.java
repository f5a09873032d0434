// Spring Data and JPA. Each section stands for the class of its name.

// module: org.springframework.data.repository.Repository

public interface Repository<T, ID> {
    T __model__();
}

// module: org.springframework.data.repository.CrudRepository

import org.springframework.data.repository.Repository;

public interface CrudRepository<T, ID> extends Repository<T, ID> {
    T save(T entity);
    List<T> saveAll(Iterable<T> entities);
    Optional<T> findById(ID id);
    List<T> findAll();
    List<T> findAllById(Iterable<ID> ids);
}

// module: org.springframework.data.repository.ListCrudRepository

import org.springframework.data.repository.CrudRepository;

public interface ListCrudRepository<T, ID> extends CrudRepository<T, ID> {}

// module: org.springframework.data.repository.PagingAndSortingRepository

import org.springframework.data.domain.Page;
import org.springframework.data.repository.CrudRepository;

public interface PagingAndSortingRepository<T, ID> extends CrudRepository<T, ID> {
    Page<T> findAll(Object order);
}

// module: org.springframework.data.jpa.repository.JpaRepository

import org.springframework.data.repository.PagingAndSortingRepository;

public interface JpaRepository<T, ID> extends PagingAndSortingRepository<T, ID> {
    T saveAndFlush(T entity);
    T getReferenceById(ID id);
    T getById(ID id);
    T getOne(ID id);
}

// module: org.springframework.data.mongodb.repository.MongoRepository

import org.springframework.data.repository.PagingAndSortingRepository;

public interface MongoRepository<T, ID> extends PagingAndSortingRepository<T, ID> {
    T insert(T entity);
}

// module: org.springframework.data.domain.Page

public interface Page<T> extends Iterable<T> {
    List<T> getContent();
    List<T> toList();
    Stream<T> stream();
    <U> Page<U> map(Function<T, U> converter);
}

// module: jakarta.persistence.EntityManager

import jakarta.persistence.TypedQuery;

public interface EntityManager {
    <T> T find(Class<T> type, Object id);
    <T> T getReference(Class<T> type, Object id);
    <T> T merge(T entity);
    <T> TypedQuery<T> createQuery(String query, Class<T> type);
}

// module: jakarta.persistence.TypedQuery

public interface TypedQuery<T> {
    TypedQuery<T> setParameter(Object name, Object value);
    TypedQuery<T> setFirstResult(int first);
    TypedQuery<T> setMaxResults(int most);
    T getSingleResult();
    List<T> getResultList();
    Stream<T> getResultStream();
}

// module: javax.persistence.EntityManager

import javax.persistence.TypedQuery;

public interface EntityManager {
    <T> T find(Class<T> type, Object id);
    <T> T getReference(Class<T> type, Object id);
    <T> T merge(T entity);
    <T> TypedQuery<T> createQuery(String query, Class<T> type);
}

// module: javax.persistence.TypedQuery

public interface TypedQuery<T> {
    TypedQuery<T> setParameter(Object name, Object value);
    TypedQuery<T> setFirstResult(int first);
    TypedQuery<T> setMaxResults(int most);
    T getSingleResult();
    List<T> getResultList();
    Stream<T> getResultStream();
}
