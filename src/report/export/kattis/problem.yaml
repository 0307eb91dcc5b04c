name: Puyo Puyo
source: Baekjoon Online Judge, problem 11559
limits:
  time_limit: 1
  memory: 256
