package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"cultureboard/internal/benchmark"
	"cultureboard/internal/intake"
	"cultureboard/internal/tempfile"
)

// withFile opens a file for the length of some work. "-" is standard input.
func (c *console) withFile(path string, work func(intake.File) error) error {
	if path == "-" {
		return withSpooled("standard input", c.in, work)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s is a folder; name the file in it", path)
	case !info.Mode().IsRegular():
		return withSpooled(path, file, work)
	}
	return work(intake.File{Name: path, Content: file, Size: info.Size(), Media: os.DirFS(filepath.Dir(path))})
}

// withSpooled copies a pipe to disk, since intake reads a file more than once.
func withSpooled(name string, pipe io.Reader, work func(intake.File) error) error {
	spooled, err := tempfile.Spool("", pipe)
	if err != nil {
		return err
	}
	defer spooled.Close()
	return work(intake.Spooled(name, spooled))
}

// fileReader is one of intake's readers, or the like.
type fileReader[T any] = func(intake.File, intake.Limits) (T, []benchmark.Problem, error)

// inEncoding makes a reader take its file to be in an encoding.
func inEncoding[T any](encoding encodingName, read fileReader[T]) fileReader[T] {
	return func(file intake.File, limits intake.Limits) (T, []benchmark.Problem, error) {
		file.Encoding = string(encoding)
		return read(file, limits)
	}
}

// readFile reads a file, and shows its warnings.
func readFile[T any](c *console, path string, limits intake.Limits, read fileReader[T]) (value T, err error) {
	err = c.withFile(path, func(file intake.File) error {
		var warnings []benchmark.Problem
		value, warnings, err = read(file, limits)
		c.warn(file.Name, warnings)
		return err
	})
	return value, err
}

func (c *console) readBenchmark(path string, limits intake.Limits) (*benchmark.Benchmark, error) {
	return readFile(c, path, limits, intake.ReadBenchmark)
}

func (c *console) readResults(file intake.File, b *benchmark.Benchmark, limits intake.Limits) (*intake.Results, error) {
	return c.checkResults(intake.Check{}, file, b, limits)
}

func (c *console) checkResults(how intake.Check, file intake.File, b *benchmark.Benchmark, limits intake.Limits) (*intake.Results, error) {
	results, err := how.ReadResults(c.ctx, file, b, limits)
	if err == nil {
		c.warn(file.Name, results.Warnings)
	}
	return results, err
}

// checkOut finds out before a long run whether --out can be written, and that it is none of the run's inputs.
func checkOut(path string, inputs ...string) error {
	if path == "-" {
		return errors.New("--out must name a file")
	}
	if existing, err := os.Stat(path); err == nil {
		if !existing.Mode().IsRegular() {
			return fmt.Errorf("--out: %s is not a file; name the file to write", path)
		}
		for _, input := range inputs {
			if read, err := os.Stat(input); err == nil && os.SameFile(existing, read) {
				return fmt.Errorf("--out: %s is read by this command; name another file", path)
			}
		}
	}
	draft, err := tempfile.NewDraft(filepath.Dir(path), "."+filepath.Base(path)+".", 0o600)
	if err != nil {
		return fmt.Errorf("--out: cannot write in the folder %s: %w", filepath.Dir(path), errors.Unwrap(err))
	}
	draft.Discard()
	return nil
}

func fileExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
