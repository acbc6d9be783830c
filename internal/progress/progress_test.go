package progress_test

import (
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"cultureboard/internal/progress"
)

func TestALogGetsAPlainLineNowAndThen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		reporter := progress.New(&log)
		reporter.Start("Quick", 1).Increment().Finish()
		bar := reporter.Start("Calls", 4)
		bar.Increment()
		bar.SetDetail("7 tokens")
		time.Sleep(15 * time.Second)
		reporter.Note("%d%% sure", 100)
		bar.Increment()
		time.Sleep(10 * time.Second)
		bar.Finish()
		if want := "Calls 1 of 4, 7 tokens, 30s left\n100% sure\nCalls 2 of 4, 7 tokens, 20s left\n"; log.String() != want {
			t.Errorf("got %q, want %q", log.String(), want)
		}
	})
}

func TestBytesOfAnUnknownTotalAreCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		bar := progress.New(&log).Start("File", -1)
		if _, err := io.ReadAll(bar.NewProxyReader(strings.NewReader(strings.Repeat("x", 2048)))); err != nil {
			t.Error(err)
		}
		time.Sleep(15 * time.Second)
		bar.Finish()
		if log.String() != "File 2.00 KiB\n" {
			t.Errorf("got %q", log.String())
		}
	})
}

func TestATerminalGetsABarBelowAnyRemark(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen strings.Builder
		reporter := progress.New(&screen)
		reporter.Terminal = true
		bar := reporter.Start("Calls", 4)
		bar.SetWidth(34).Add(2)
		time.Sleep(300 * time.Millisecond)
		reporter.Note("A remark")
		time.Sleep(200 * time.Millisecond)
		bar.Finish()
		const drawn = "\rCalls [====>     ] 2 of 4, 0s left"
		rest, found := strings.CutPrefix(screen.String(), drawn+"\r\x1b[KA remark\n"+drawn)
		if !found || !strings.Contains(rest, strings.Repeat(" ", 34)) || !strings.HasSuffix(rest, "\r") {
			t.Errorf("got %q", screen.String())
		}
	})
}

func TestAFileIsNoTerminal(t *testing.T) {
	file, err := os.Create(t.TempDir() + "/log")
	if err != nil {
		t.Fatal(err)
	}
	if progress.New(file).Terminal || file.Close() != nil {
		t.Error("a file was taken for a terminal")
	}
}

func TestManyCanReportAtOnceOrToNobody(t *testing.T) {
	var log strings.Builder
	for _, out := range []io.Writer{&log, nil} {
		reporter := progress.New(out)
		bar := reporter.Start("Calls", 50)
		var workers sync.WaitGroup
		for range 50 {
			workers.Go(func() {
				bar.Increment()
				reporter.Note("done")
			})
		}
		workers.Wait()
		if bar.Finish().Current() != 50 {
			t.Errorf("counted %d", bar.Current())
		}
	}
	if strings.Count(log.String(), "done\n") != 50 {
		t.Errorf("got %q", log.String())
	}
}
