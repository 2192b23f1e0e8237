// A contestant's template, of the kind that every solution starts from. This one goes on to add two numbers.
#pragma GCC optimize("O3,unroll-loops")
#define _USE_MATH_DEFINES  // NOLINT(bugprone-reserved-identifier)
#include <bits/stdc++.h>
#include <ext/pb_ds/assoc_container.hpp>
#include <ext/pb_ds/tree_policy.hpp>
using namespace std;

using ll = long long;
using vi = vector<int>;
using vll = vector<ll>;
using pii = pair<int, int>;
template <class T>
using min_heap = priority_queue<T, vector<T>, greater<T>>;
template <class T>
using ordered_set = __gnu_pbds::tree<T, __gnu_pbds::null_type, less<T>, __gnu_pbds::rb_tree_tag,
                                     __gnu_pbds::tree_order_statistics_node_update>;

#define all(x) (x).begin(), (x).end()
#define sz(x) static_cast<int>((x).size())
#define pb push_back
#define fi first
#define se second

#ifdef LOCAL
#define debug(x) (cerr << #x << " = " << (x) << '\n')
#else
#define debug(x)
#endif

const int MOD = 998244353;
const ll INF = 4e18;

template <class T>
bool chmin(T& a, const T& b) {
    return b < a ? (a = b, true) : false;
}

template <class T>
bool chmax(T& a, const T& b) {
    return a < b ? (a = b, true) : false;
}

template <class T>
istream& operator>>(istream& in, vector<T>& values) {
    for (T& value : values) in >> value;
    return in;
}

template <class T>
ostream& operator<<(ostream& out, const vector<T>& values) {
    for (const T& value : values) out << value << ' ';
    return out;
}

ll power(ll base, ll exponent) {
    ll result = 1;
    for (; exponent > 0; exponent /= 2, base = base * base % MOD) {
        if (exponent % 2 == 1) result = result * base % MOD;
    }
    return result;
}

struct Dsu {
    vi parent;
    explicit Dsu(int n) : parent(n, -1) {}
    int find(int x) { return parent[x] < 0 ? x : parent[x] = find(parent[x]); }
    bool join(int a, int b) {
        a = find(a), b = find(b);
        if (a == b) return false;
        if (parent[a] > parent[b]) swap(a, b);
        parent[a] += parent[b];
        parent[b] = a;
        return true;
    }
};

struct Fenwick {
    vll sums;
    explicit Fenwick(int n) : sums(n + 1) {}
    void add(int i, ll value) {
        for (++i; i < sz(sums); i += i & -i) sums[i] += value;
    }
    ll before(int i) const { return i == 0 ? 0 : sums[i] + before(i & (i - 1)); }
};

void solve() {
    vll a(2);
    cin >> a;
    sort(all(a));
    debug(a);
    cout << accumulate(all(a), 0LL) << '\n';
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    solve();
}
