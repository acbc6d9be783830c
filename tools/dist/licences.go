package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var isLicence = regexp.MustCompile(`(?i)licen[cs]e|copying|notice|patents|^ofl`)

// copyLicences gathers the licences of all that is in the program: Go, the modules it links, and the front-end files.
func (p platform) copyLicences(into string) error {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}`
	listed, err := p.goCommand("list", "-deps", "-f", format, program)
	if err != nil {
		return err
	}
	root, err := p.goCommand("env", "GOROOT")
	if err != nil {
		return err
	}
	errs := []error{copyFile(filepath.Join(strings.TrimSpace(string(root)), "LICENSE"), filepath.Join(into, "go"))}
	lines := strings.Split(strings.TrimSpace(string(listed)), "\n")
	for _, line := range append(slices.Compact(slices.Sorted(slices.Values(lines))), "front-end static") {
		name, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		errs = append(errs, copyLicencesBelow(folder, filepath.Join(into, name)))
	}
	return errors.Join(errs...)
}

// copyLicencesBelow fails where there is none, since such code may not be passed on.
func copyLicencesBelow(folder, into string) error {
	found := false
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir() || !isLicence.MatchString(entry.Name()) || filepath.Ext(name) == ".go":
			return nil
		}
		found = true
		return copyFile(filepath.Join(folder, name), filepath.Join(into, filepath.Dir(name)))
	})
	if err == nil && !found {
		return fmt.Errorf("%s has no licence file", folder)
	}
	return err
}

func copyFile(path, folder string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, filepath.Base(path)), content, 0o644)
}
