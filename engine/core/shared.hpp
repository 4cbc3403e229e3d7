#pragma once

#include <memory>

namespace tuff {

/// An immutable value on the heap. Copies share it, and compare equal without looking at it.
template <class T>
class Shared {
public:
    explicit Shared(T value) : value_(std::make_shared<const T>(std::move(value))) {}

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }
    const T* get() const { return value_.get(); }

    bool operator==(const Shared& other) const { return value_ == other.value_ || *value_ == *other.value_; }

private:
    std::shared_ptr<const T> value_;
};

} // namespace tuff
