package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// usage is what a finished command took.
type usage struct {
	wall, cpu time.Duration
	peakMB    float64
	output    string
}

// attempt runs a command to its end.
func attempt(folder string, args ...string) (usage, error) {
	command := exec.Command(args[0], args[1:]...)
	command.Dir = folder
	var said bytes.Buffer
	command.Stdout, command.Stderr = &said, &said
	// A child's peak starts at its parent's, so make that small and forget the old one.
	debug.FreeOSMemory()
	check(os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
	start := time.Now()
	err := command.Run()
	u := usage{wall: time.Since(start), output: said.String()}
	if state := command.ProcessState; state != nil {
		u.cpu, u.peakMB = state.UserTime()+state.SystemTime(), float64(state.SysUsage().(*syscall.Rusage).Maxrss)/1024
	}
	if err != nil {
		err = fmt.Errorf("%s: %w\n%.500s", strings.Join(args, " "), err, u.output)
	}
	return u, err
}

func execute(folder string, args ...string) usage { return must(attempt(folder, args...)) }

// contender is a way to start a server.
type contender struct {
	name string
	args []string
	env  []string
	// tool is its name for get_items, and address where it serves HTTP, if it does.
	tool, address string
}

// process is a running server.
type process struct {
	contender
	command *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
	// sent numbers the requests on stdio.
	sent int
}

// spawn starts a server. Its log goes to a file, as a real one's would.
func (b *bench) spawn(c contender) *process {
	p := &process{contender: c, command: exec.Command(c.args[0], c.args[1:]...)}
	logs := must(os.Create(b.path("server.log")))
	defer func() { _ = logs.Close() }()
	p.command.Env, p.command.Stderr = append(os.Environ(), c.env...), logs
	p.in, p.out = must(p.command.StdinPipe()), bufio.NewReaderSize(must(p.command.StdoutPipe()), 1<<20)
	check(p.command.Start())
	for deadline := time.Now().Add(time.Minute); c.address != ""; time.Sleep(10 * time.Millisecond) {
		if conn, err := net.Dial("tcp", c.address); err == nil {
			_ = conn.Close()
			break
		} else if time.Now().After(deadline) {
			p.stop()
			check(fmt.Errorf("%s does not listen: %.500s", c.name, must(os.ReadFile(logs.Name()))))
		}
	}
	return p
}

func (p *process) stop() {
	_ = p.command.Process.Kill()
	_ = p.command.Wait()
}

func (p *process) proc(name string) string {
	return fmt.Sprintf("/proc/%d/%s", p.command.Process.Pid, name)
}

// cpu is the time that all its threads have run for.
func (p *process) cpu() (total time.Duration) {
	for _, path := range must(filepath.Glob(p.proc("task/*/schedstat"))) {
		if data, err := os.ReadFile(path); err == nil { // a thread may have ended
			total += time.Duration(must(strconv.ParseInt(string(bytes.Fields(data)[0]), 10, 64)))
		}
	}
	return total
}

// memoryMB reads VmRSS or VmHWM.
func (p *process) memoryMB(field string) float64 {
	_, rest, _ := strings.Cut(string(must(os.ReadFile(p.proc("status")))), field+":")
	return must(strconv.ParseFloat(strings.Fields(rest)[0], 64)) / 1024
}

func (p *process) send(message string) { must(io.WriteString(p.in, message+"\n")) }

// receive returns the next response on stdio.
func (p *process) receive() []byte {
	for {
		line, err := p.out.ReadBytes('\n')
		if err != nil {
			check(fmt.Errorf("%s has ended: %w", p.name, err))
		}
		if head := line[:min(len(line), 80)]; bytes.Contains(head, []byte(`"result"`)) || bytes.Contains(head, []byte(`"error"`)) {
			return line
		}
	}
}

func (p *process) initialize() {
	p.send(request(0, "initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`))
	p.receive()
	p.send(`{"jsonrpc":"2.0","method":"notifications/initialized"}`)
}

func request(id int, method, params string) string {
	return `{"jsonrpc":"2.0","id":` + strconv.Itoa(id) + `,"method":"` + method + `","params":` + params + `}`
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	return listener.Addr().String()
}
