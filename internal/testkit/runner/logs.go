package runner

import (
	"context"
	"io"
	"log"
	"regexp"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"github.com/hashicorp/terraform-plugin-log/tfsdklogtest"

	"github.com/tfsettle/tfsettle/internal/probe"
)

// logBuffer collects one session's logs.
type logBuffer struct {
	mutex sync.Mutex
	text  strings.Builder
}

// recording holds each *logBuffer that has been started.
var recording sync.Map

func (b *logBuffer) start() { recording.Store(b, nil) }
func (b *logBuffer) stop()  { recording.Delete(b) }

func (b *logBuffer) started() bool {
	_, ok := recording.Load(b)
	return ok
}

func (b *logBuffer) Write(text []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(text)
}

func (b *logBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.String()
}

func (b *logBuffer) attach(ctx context.Context) context.Context {
	if !b.started() {
		return ctx
	}
	// ctx carries the silent sink, which would override these loggers.
	return probe.WithDebugLog(tflogtest.RootLogger(tfsdklogtest.RootLogger(context.Background(), b), b))
}

// captureStandardLog diverts what SDKv2 writes through package log. Such a line names
// no session, so every session that is recording gets it.
var captureStandardLog = sync.OnceFunc(func() { log.SetOutput(providerLines{log.Writer()}) })

type providerLines struct{ others io.Writer }

var levelTag = regexp.MustCompile(`\[(TRACE|DEBUG|INFO|WARN|ERROR)\]`)

func (p providerLines) Write(line []byte) (int, error) {
	if !levelTag.Match(line) {
		return p.others.Write(line)
	}
	for buffer := range recording.Range {
		_, _ = buffer.(*logBuffer).Write(line)
	}
	return len(line), nil
}
