package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"cultureboard/internal/auth"
	"cultureboard/internal/publish"
	"cultureboard/internal/text"
)

type maintainerCommands struct {
	Add    maintainerAddCommand    `cmd:"" help:"Add a maintainer. Asks for a password, or reads one line from standard input."`
	List   maintainerListCommand   `cmd:"" help:"List the maintainers."`
	Remove maintainerRemoveCommand `cmd:"" help:"Remove a maintainer, with their sessions and tokens."`
	Token  maintainerTokenCommand  `cmd:"" help:"Print a new API token for a maintainer."`

	Password  maintainerPasswordCommand  `cmd:"" help:"Give a maintainer a new password, read as by add, and end their sessions."`
	EndTokens maintainerEndTokensCommand `cmd:"" help:"End all of a maintainer's API tokens."`
}

type maintainerListCommand struct {
	Store storeFlags `embed:"" group:"Storage"`
}

type namedMaintainer struct {
	Name  string     `arg:"" help:"The maintainer's name."`
	Store storeFlags `embed:"" group:"Storage"`
}

type (
	maintainerAddCommand       namedMaintainer
	maintainerRemoveCommand    namedMaintainer
	maintainerPasswordCommand  namedMaintainer
	maintainerEndTokensCommand namedMaintainer
)

type maintainerTokenCommand struct {
	Name    string     `arg:"" help:"The maintainer's name."`
	Replace bool       `env:"-" help:"End the maintainer's earlier tokens."`
	Store   storeFlags `embed:"" group:"Storage"`
}

func (f storeFlags) withMaintainers(c *console, work func(auth.Maintainers) error) error {
	return publishFlags{Store: f}.withPublisher(c, func(publisher *publish.Publisher) error {
		return work(auth.Maintainers{Store: publisher.Store})
	})
}

func (cmd *maintainerAddCommand) Run(c *console) error {
	password, err := c.readPassword()
	if err != nil {
		return err
	}
	return cmd.Store.withMaintainers(c, func(maintainers auth.Maintainers) error {
		if err := maintainers.Add(c.ctx, cmd.Name, password); err != nil {
			return err
		}
		c.print("Added %s, who can sign in at /review.", cmd.Name)
		return nil
	})
}

func (cmd *maintainerPasswordCommand) Run(c *console) error {
	password, err := c.readPassword()
	if err != nil {
		return err
	}
	return cmd.Store.withMaintainers(c, func(maintainers auth.Maintainers) error {
		if err := maintainers.SetPassword(c.ctx, cmd.Name, password); err != nil {
			return err
		}
		c.print("Changed the password of %s, and ended their sessions. Their API tokens still work.", cmd.Name)
		return nil
	})
}

func (c *console) readPassword() (string, error) {
	if terminal, ok := c.in.(*os.File); ok && term.IsTerminal(int(terminal.Fd())) {
		var typed [2]string
		for i, prompt := range []string{"Password: ", "Once more: "} {
			_, _ = fmt.Fprint(c.notes, prompt)
			line, err := term.ReadPassword(int(terminal.Fd()))
			c.note("")
			if err != nil {
				return "", err
			}
			typed[i] = string(line)
		}
		if typed[0] != typed[1] {
			return "", errors.New("the two passwords differ")
		}
		return typed[0], nil
	}
	line, err := bufio.NewReader(c.in).ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	return strings.TrimRight(line, "\r\n"), nil
}

func (cmd *maintainerListCommand) Run(c *console) error {
	return cmd.Store.withMaintainers(c, func(maintainers auth.Maintainers) error {
		all, err := maintainers.Store.Maintainers(c.ctx)
		for _, maintainer := range all {
			c.print("%s", maintainer.Name)
		}
		if err == nil && len(all) == 0 {
			c.note("There are no maintainers yet; add one with `cultureboard maintainer add NAME`.")
		}
		return err
	})
}

func (cmd *maintainerRemoveCommand) Run(c *console) error {
	return cmd.Store.withMaintainers(c, func(maintainers auth.Maintainers) error {
		if err := maintainers.Remove(c.ctx, cmd.Name); err != nil {
			return err
		}
		c.print("Removed %s, with their sessions and tokens.", cmd.Name)
		return nil
	})
}

func (cmd *maintainerTokenCommand) Run(c *console) error {
	return cmd.Store.withMaintainers(c, func(maintainers auth.Maintainers) error {
		if cmd.Replace {
			return cmd.replace(c, maintainers)
		}
		token, err := maintainers.NewToken(c.ctx, cmd.Name)
		if err == nil {
			c.print("%s", token)
		}
		return err
	})
}

func (cmd *maintainerTokenCommand) replace(c *console, maintainers auth.Maintainers) error {
	token, ended, err := maintainers.ReplaceTokens(c.ctx, cmd.Name)
	if err == nil {
		c.print("%s", token)
		c.note("Ended %s of %s.", text.Count(ended, "earlier token"), cmd.Name)
	}
	return err
}

func (cmd *maintainerEndTokensCommand) Run(c *console) error {
	return cmd.Store.withMaintainers(c, func(maintainers auth.Maintainers) error {
		ended, err := maintainers.EndTokens(c.ctx, cmd.Name)
		if err == nil {
			c.print("Ended %s of %s.", text.Count(ended, "token"), cmd.Name)
		}
		return err
	})
}
