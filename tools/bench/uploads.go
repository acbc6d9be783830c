//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/image/draw"

	"cultureboard/internal/dataset/heavy"
	"cultureboard/internal/dataset/synthetic"
)

// uploads measures what submissions cost the server.
func (b *bench) uploads(s *site) error {
	return errors.Join(b.workbook(s), b.photographs(s), b.worstUploads(s))
}

func (b *bench) workbook(s *site) error {
	run, err := synthetic.Run(synthetic.Benchmark(), largeEntry(1))
	if err != nil {
		return err
	}
	lines, linesErr := s.submit(heavy.Lines(run.Samples))
	sheet, sheetErr := s.submit(heavy.Workbook(run.Samples))
	if err := errors.Join(linesErr, sheetErr); err != nil {
		return err
	}
	b.table.add("5,760 samples as xlsx, through the server", "≤ 3 × JSON Lines", sheet.cpu <= 3*lines.cpu,
		"%.1f × (%.1f CPU s against %.1f)", sheet.cpu.Seconds()/lines.cpu.Seconds(), sheet.cpu.Seconds(), lines.cpu.Seconds())
	return nil
}

func (b *bench) photographs(s *site) error {
	const count, side = 500, 1024
	photographs := make([][]byte, count)
	for i := range photographs {
		photographs[i] = heavy.Photograph(i, side)
	}
	once, err := decodeAndScale(photographs)
	if err != nil {
		return err
	}
	spent, err := s.submit(heavy.Photographs(count, photographs))
	if err != nil {
		return err
	}
	b.table.add("A zip of 500 JPEGs of 1,024 px, through the server", "≤ 1.5 × decoding and scaling each once", 2*spent.cpu <= 3*once,
		"%.2f × (%.1f CPU s against %.1f)", spent.cpu.Seconds()/once.Seconds(), spent.cpu.Seconds(), once.Seconds())
	return nil
}

// decodeAndScale is the CPU time that the server's own libraries take to bring pictures to the size of thumbnails.
func decodeAndScale(photographs [][]byte) (time.Duration, error) {
	const side = 480
	before := ownCPU()
	for _, photograph := range photographs {
		picture, err := jpeg.Decode(bytes.NewReader(photograph))
		if err != nil {
			return 0, err
		}
		small := image.NewRGBA(image.Rect(0, 0, side, side))
		draw.BiLinear.Scale(small, small.Bounds(), picture, picture.Bounds(), draw.Src, nil)
	}
	return ownCPU() - before, nil
}

func (b *bench) worstUploads(s *site) error {
	peak := 0
	for _, upload := range heavy.Heaviest() {
		spent, err := s.submit(upload)
		if err != nil {
			return err
		}
		log.Printf("  %4d MB, %.0f CPU s: %s", spent.megabytes, spent.cpu.Seconds(), upload.Name)
		peak = max(peak, spent.megabytes)
	}
	b.table.add("Server's peak memory for any one upload inside the limits", "≤ 700 MB", peak <= 700, "%d MB", peak)
	return nil
}

// cost is what a submission took of the server, from its first byte to its score.
type cost struct {
	cpu       time.Duration
	megabytes int
}

// submit sends an upload to a server of its own.
func (s *site) submit(upload heavy.Upload) (cost, error) {
	path := filepath.Join(s.scratch, "upload")
	if err := upload.Save(path); err != nil {
		return cost{}, err
	}
	ours, err := s.serve()
	if err != nil {
		return cost{}, err
	}
	defer ours.stop()
	before, err := cpuOnceIdle(ours.command.Process)
	if err != nil {
		return cost{}, err
	}
	command := exec.Command(s.binary, "submit", "--server", ours.base, "--benchmark", upload.Benchmark, "--model", "Made-up model", path)
	if said, err := command.CombinedOutput(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", upload.Name, err, said)
	}
	after, err := cpuOf(ours.command.Process)
	return cost{after - before, peakMegabytes(ours.command.Process)}, err
}

// cpuOnceIdle waits for the work that follows a start.
func cpuOnceIdle(process *os.Process) (time.Duration, error) {
	const pause = 500 * time.Millisecond
	for before := -pause; ; time.Sleep(pause) {
		now, err := cpuOf(process)
		if err != nil || now-before <= pause/50 {
			return now, err
		}
		before = now
	}
}

// cpuOf is the time that a process has spent, in itself and in the kernel.
func cpuOf(process *os.Process) (time.Duration, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", process.Pid))
	if err != nil {
		return 0, err
	}
	const tick, userField, systemField = 10 * time.Millisecond, 11, 12
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	user, userErr := strconv.Atoi(string(fields[userField]))
	system, systemErr := strconv.Atoi(string(fields[systemField]))
	return time.Duration(user+system) * tick, errors.Join(userErr, systemErr)
}

func ownCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for wrong arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
