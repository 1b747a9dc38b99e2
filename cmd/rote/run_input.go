package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"rote/internal/format/filein"
	"rote/internal/format/jsonin"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// request gathers the flags and the files that they name.
func (c runCommand) request(stdin io.Reader) (request run.TaskRequest, err error) {
	request.Request = run.Request{
		Task: c.Task, URL: c.URL, Host: c.Host, Fallback: run.Fallback(c.Fallback), Teach: c.Teach, Coach: c.Coach, Rehearse: c.Rehearse, AllowHosts: c.AllowHost,
		SignIn: c.SignIn, SaveSignIn: c.SaveSignIn, StepTimeoutMS: int(c.StepTimeout.Milliseconds()),
	}
	if longest := run.MaxStepTimeoutMS * time.Millisecond; c.StepTimeout != 0 && (c.StepTimeout < time.Millisecond || c.StepTimeout > longest) {
		return request, fmt.Errorf("--step-timeout must be from 1ms to %s", longest)
	}
	if c.Steps != "" {
		var data []byte
		if c.Steps == "-" {
			data, err = readBounded(stdin)
		} else {
			data, err = readFile(c.Steps)
		}
		if err == nil {
			request.Steps, err = jsonin.Steps(data)
		}
		if err != nil {
			return request, fmt.Errorf("--steps %s: %w", c.Steps, err)
		}
	}
	if request.Inputs, err = c.inputs(); err != nil {
		return request, err
	}
	if request.Secrets, err = readSecrets(c.Secret); err != nil {
		return request, err
	}
	if request.Files, err = readFiles(c.File); err != nil {
		return request, err
	}
	// The server checks again. Checking a copy here finds a slip even when the server is down.
	trial := request.Call()
	trial.Steps, trial.AllowHosts = slices.Clone(trial.Steps), slices.Clone(trial.AllowHosts)
	_, err = trial.Normalise()
	return request, err
}

func (c runCommand) inputs() (map[string]skill.InputValue, error) {
	inputs := map[string]skill.InputValue{}
	add := func(flag, pair string, read func(string) (string, error)) error {
		name, given, ok := strings.Cut(pair, "=")
		if !ok || name == "" {
			return fmt.Errorf("%s needs a name and =, as in order=1042", flag)
		}
		if _, twice := inputs[name]; twice {
			return fmt.Errorf("%s %s: it is given twice", flag, name)
		}
		value, err := read(given)
		if err != nil {
			return fmt.Errorf("%s %s: %w", flag, name, err)
		}
		inputs[name] = skill.InputValue(value)
		return nil
	}
	for _, pair := range c.Input {
		if err := add("--input", pair, typedText); err != nil {
			return nil, err
		}
	}
	for _, pair := range c.InputFile {
		if err := add("--input-file", pair, readText); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

// typedText refuses what was typed in another encoding, whose letters the flags' parser has already replaced.
func typedText(value string) (string, error) {
	if strings.ContainsRune(value, utf8.RuneError) {
		return "", errors.New("it is not UTF-8 text")
	}
	return value, nil
}

// readText leaves out the end of the last line, which an editor adds and a field would keep.
func readText(path string) (string, error) {
	data, err := readFile(path)
	if err != nil {
		return "", err
	}
	text, _, err := filein.Decode(data, "")
	return strings.TrimSuffix(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n"), err
}

// readSecrets never repeats what follows the =, in case it is the secret itself.
func readSecrets(pairs []string) (map[string]string, error) {
	secrets := map[string]string{}
	for _, pair := range pairs {
		name, variable, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, errors.New("--secret takes NAME=VARIABLE, such as password=SHOP_PASSWORD")
		}
		if secrets[name] = os.Getenv(variable); secrets[name] == "" {
			return nil, fmt.Errorf("--secret %s: that variable is empty or not exported; give a variable's name, not the secret", name)
		}
	}
	return secrets, nil
}

func readFiles(paths []string) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, path := range paths {
		name := filepath.Base(path)
		if _, taken := files[name]; taken {
			return nil, fmt.Errorf("--file %s: another file has the name %s", path, name)
		}
		data, err := readFile(path)
		if err != nil {
			return nil, fmt.Errorf("--file %s: %w", path, err)
		}
		files[name] = data
	}
	return files, nil
}

// readFile leaves the path out of its errors, since callers lead with it.
func readFile(path string) (data []byte, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		data, err = readBounded(file)
	}
	if failed, ok := errors.AsType[*os.PathError](err); ok {
		return nil, failed.Err
	}
	return data, err
}

func readBounded(from io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(from, run.MaxFileBytes+1))
	if len(data) > run.MaxFileBytes {
		return nil, fmt.Errorf("it is larger than %d MB", run.MaxFileBytes>>20)
	}
	return data, err
}
