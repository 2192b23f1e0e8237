"""Statements of our own, laid out as each site's page is when it is copied."""

CODEFORCES = """\
Enter | Register
HOME TOP CATALOG CONTESTS
B. Heavy Crates
time limit per test3 seconds
memory limit per test64 megabytes
inputstandard input
outputstandard output
A porter wants to know how heavy his crates are on average.

Input
The first line contains a single integer t
 (1≤t≤104
) — the number of test cases.

The first line of each test case contains an integer n
 (1≤n≤2⋅105
) — the number of crates.

The second line contains n
 distinct integers a1,a2,…,an
 (0≤ai≤109
).

It is guaranteed that the sum of n
 over all test cases does not exceed 2⋅105
.

Output
Print the mean. It is accepted if its absolute or relative error does not exceed 10−6
.

Example
InputCopy
2
2
1 2
1
7
OutputCopy
1.5
7.0
Codeforces (c) Copyright 2010-2026
The only programming contests Web 2.0 platform
"""

# Each formula comes twice, as from an older MathJax.
REPEATED = """\
Input
The first line has two integers nn and kk (1≤k≤n≤10001≤k≤n≤1000).
The second line has nn integers b1,b2,…,bnb1,b2,…,bn (−50≤bi≤50−50≤bi≤50).
Output
One number.
Example
Input
2 1
11 -4
Output
11
"""

ATCODER = """\
C - Ferries
Time Limit: 2 sec / Memory Limit: 1024 MiB
Problem Statement
There are \nN islands.

Constraints
2≤N≤2×10 \n5\n \n1≤U \ni\n\u200b\n ,V \ni\n\u200b\n ≤N
The given graph is a tree.
All input values are integers.
Input
The input is given from Standard Input in the following format:

N
U \n1\n\u200b\n  \nV \n1\n\u200b\n \n⋮
U \nN−1\n\u200b\n  \nV \nN−1\n\u200b\n \nOutput
Print the longest trip.

Sample Input 1Copy
Copy
3
1 2
3 2
Sample Output 1Copy
Copy
2
The trip from the first island takes two ferries.

Sample Input 2Copy
Copy
2
1 2
Sample Output 2Copy
Copy
1
"""

KATTIS = """\
Frost
Input
The first line contains an integer n (1≤n≤50). The second line contains n integers, each between -40 and 40.

Output
Print the number of cold days.

Sample Input 1\tSample Output 1
3
4 -2 9
1
Sample Input 2\tSample Output 2
1
-7
1
Submit
CPU Time limit: 1 second
Memory limit: 1024 MB
"""

CSES = r"""# Shelves

* **Time limit:** 1.00 s
* **Memory limit:** 512 MB

# Input

The first line has two integers $n$ and $q$: the number of shelves and queries.

The next line has $n$ integers $x\_1,x\_2,\ldots,x\_n$.

Then there are $q$ lines. Each is either "$1$ $k$ $u$" or "$2$ $a$ $b$".

# Output

Answer each query of the second kind.

# Constraints

* $1 \le n, q \le 2 \cdot 10^5$
* $1 \le x\_i, u \le 10^{9}$
* $1 \le k \le n$
* $1 \le a \le b \le n$

# Example

Input:

```
2 2
5 6
1 1 3
2 1 2
```

Output:

```
9
```
"""

HDU = """\
搬砖
Time Limit: 2000/1000 MS (Java/Others)    Memory Limit: 65536/32768 K (Java/Others)

Problem Description
求砖的总重。

Input
输入包含多组数据，每组数据的第一行是一个整数n(1<=n<=100)，第二行有n个整数w1,w2,...,wn(1<=wi<=500)。n=0表示输入结束。

Output
每组输出一行。

Sample Input
2
3 4
1
9
0

Sample Output
7
Too heavy to carry.

Author
lcy
"""

POJ = """\
Fences
Time Limit: 1000MS\t\tMemory Limit: 65536K
Description

The farmer has N (1 <= N <= 20,000) planks.

Input

Line 1: One integer N
Lines 2..N+1: Each line contains a single integer L (1 <= L <= 50,000).
Output

Line 1: The total length.
Sample Input

2
8
5
Sample Output

13
Source

A farm
"""

LUOGU = """\
时间限制
1.00s
内存限制
125.00MB
题目描述
数一数空地。

输入格式
第一行两个整数 $n,m$。

接下来 $n$ 行，每行一个长度为 $m$ 的字符串，由 `.` 和 `#` 组成。

输出格式
一个整数。

输入输出样例
输入 #1复制
2 3
.#.
...
输出 #1复制
5
说明/提示
对于 $30\\%$ 的数据，$1\\le n,m\\le 10$。

对于 $100\\%$ 的数据，$1\\le n,m\\le 1000$。
"""


def page(section, *inputs, rest=""):
    samples = "".join(f"Input\n{text}\nOutput\n1\n" for text in inputs)
    return f"A story.\nInput\n{section}\nOutput\nOne number.\nExamples\n{samples}{rest}"
