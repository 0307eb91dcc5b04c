// Built with a submission that restarter.go has rewritten. programs/languages/batch_protocol.h has the
// protocol. The imports have reserved names, since the submission's globals share this package.
package main

import (
	puyocheckBinary "encoding/binary"
	puyocheckFmt "fmt"
	puyocheckIO "io"
	puyocheckOS "os"
	puyocheckReflect "reflect"
	puyocheckRuntime "runtime"
	puyocheckStrings "strings"
	puyocheckTime "time"
)

func puyocheckZero(pointer interface{}) {
	variable := puyocheckReflect.ValueOf(pointer).Elem()
	variable.Set(puyocheckReflect.Zero(variable.Type()))
}

func puyocheckRead(requests puyocheckIO.Reader) []byte {
	var size uint32
	if puyocheckBinary.Read(requests, puyocheckBinary.LittleEndian, &size) != nil {
		puyocheckOS.Exit(0)
	}
	request := make([]byte, size)
	if _, err := puyocheckIO.ReadFull(requests, request); err != nil {
		puyocheckOS.Exit(0)
	}
	return request
}

func main() {
	const boardBytes, ready, done, stateLeft = 84, 1, 2, 125
	requests, reports := puyocheckOS.NewFile(3, "requests"), puyocheckOS.NewFile(4, "reports")
	input, output := puyocheckOS.Stdin, puyocheckOS.Stdout
	puyocheckRead(requests) // a filter for forks, which we do not make
	routines, variables := puyocheckRuntime.NumGoroutine(), len(puyocheckOS.Environ())
	for report := [4]int32{ready}; ; {
		if puyocheckBinary.Write(reports, puyocheckBinary.LittleEndian, report) != nil {
			return
		}
		request := puyocheckRead(requests)
		boards := request[puyocheckStrings.IndexByte(string(request), '\n')+1:]
		for ; len(boards) >= boardBytes; boards = boards[boardBytes:] {
			began := puyocheckTime.Now()
			input.WriteAt(boards[:boardBytes], 0)
			input.Seek(0, 0)
			puyocheckRestart()
			puyocheckMain()
			puyocheckFmt.Fprintf(output, "\x1e0 %d\n", puyocheckTime.Since(began).Microseconds())
		}
		report = [4]int32{done}
		if puyocheckRuntime.NumGoroutine() > routines || len(puyocheckOS.Environ()) != variables {
			report[1] = stateLeft << 8
		}
	}
}
