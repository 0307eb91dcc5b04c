// Built once, so that the build cache has the packages that solutions import.
package main

import (
	_ "bufio"
	_ "bytes"
	_ "container/heap"
	_ "container/list"
	_ "fmt"
	_ "math"
	_ "sort"
	_ "strconv"
	_ "strings"
)

func main() {}
