#include "engine/mesh/flat/triangulator.hpp"

#include <limits>

// The sweep takes points by v and then by u, as if each row rose slightly to the right. So at a point, the
// region is to the left if it has the north-west cell and to the right if it has the south-east one. It comes
// from behind through the south-west cell, and goes on through the north-east one.
namespace tuff {
namespace {

/// The right edge of an opening whose contour runs on along the row.
constexpr int unbounded = std::numeric_limits<int>::max();

} // namespace

void Triangulator::triangulate(std::span<const ContourPoint> contour, std::vector<std::uint32_t>& indices) {
    contour_ = contour;
    indices_ = &indices;
    links_.clear();
    openings_.clear();
    for (int point = 0; point < std::ssize(contour); ++point) {
        if (point == 0 || contour[point].position.y != contour[point - 1].position.y) {
            cursor_ = 0;
        }
        while (cursor_ < std::ssize(openings_) && openings_[cursor_].rightEdge < contour[point].position.x) {
            ++cursor_;
        }
        pass(point);
    }
}

void Triangulator::pass(int point) {
    const int inside = contour_[point].inside;
    const bool left = (inside & ContourPoint::northWest) != 0;
    const bool right = (inside & ContourPoint::southEast) != 0;
    const bool behind = (inside & ContourPoint::southWest) != 0;
    const bool ahead = (inside & ContourPoint::northEast) != 0;
    const auto here = openings_.begin() + cursor_;
    if (left && right && behind) {
        split(point);
        return;
    }
    if (left) {
        extend(*here, point, Side::Right);
        here->rightEdge = ahead ? unbounded : contour_[point].position.x;
    }
    if (right) {
        extend(here[left ? 1 : 0], point, Side::Left);
    }
    if (left && right && ahead) {
        *here = {here[1].rightEdge, here->chain, here[1].chain};
        openings_.erase(here + 1);
    } else if (!left && !right) {
        if (behind) {
            close(here->chain, point);
            close(here->rightChain, point);
            openings_.erase(here);
        }
        if (ahead) {
            openings_.insert(openings_.begin() + cursor_, {unbounded, {link(point, none)}});
        }
    }
}

void Triangulator::split(int point) {
    Opening& old = openings_[cursor_];
    if (old.rightChain.top == none) {
        // The cut runs back to the newest point, and the piece on that point's side starts there.
        const Chain fresh{link(links_[old.chain.top].point, none)};
        old.rightChain = old.chain.side == Side::Left ? old.chain : fresh;
        old.chain = old.chain.side == Side::Left ? fresh : old.chain;
    }
    const Opening right{old.rightEdge, extended(old.rightChain, point, Side::Left)};
    old = {contour_[point].position.x, extended(old.chain, point, Side::Right)};
    openings_.insert(openings_.begin() + cursor_ + 1, right);
}

void Triangulator::extend(Opening& opening, int point, Side side) {
    if (opening.rightChain.top != none) {
        close(side == Side::Left ? opening.chain : opening.rightChain, point);
        opening = {opening.rightEdge, side == Side::Left ? opening.rightChain : opening.chain};
    }
    opening.chain = extended(opening.chain, point, side);
}

Triangulator::Chain Triangulator::extended(Chain chain, int point, Side side) {
    if (side != chain.side) {
        close(chain, point);
        return {link(point, link(links_[chain.top].point, none)), side};
    }
    int top = chain.top;
    for (; links_[top].previous != none; top = links_[top].previous) {
        const int older = links_[links_[top].previous].point;
        const Int2 a = contour_[links_[top].point].position - contour_[older].position;
        const Int2 b = contour_[point].position - contour_[older].position;
        const std::int64_t turn = std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x;
        if ((side == Side::Right ? turn : -turn) <= 0) {
            break;
        }
        emit(older, links_[top].point, point, side);
    }
    return {link(point, top), side};
}

void Triangulator::close(Chain chain, int point) {
    for (int top = chain.top; top != none && links_[top].previous != none; top = links_[top].previous) {
        emit(links_[links_[top].previous].point, links_[top].point, point, chain.side);
    }
}

void Triangulator::emit(int older, int newer, int point, Side side) {
    indices_->push_back(older);
    indices_->push_back(side == Side::Right ? newer : point);
    indices_->push_back(side == Side::Right ? point : newer);
}

int Triangulator::link(int point, int previous) {
    links_.push_back({point, previous});
    return static_cast<int>(links_.size()) - 1;
}

} // namespace tuff
