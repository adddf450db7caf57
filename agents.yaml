# The agents that routeslip uses until a project has an agents.yaml of its own.
# An agent with no `run` is played by the first coding CLI on PATH.
routingMode: context

agents:
  - name: auto-coder
    intent: Code generation
    description: Writes and changes source code. Implements features, fixes bugs, refactors and adds tests.
    permissions: edit
    triggers: [implement, write, add, create, fix, refactor, build a, code up, debug, rewrite, rename, optimize,
      create a function, add feature, add support, write tests, unit test, bug, scaffold, patch, convert, migrate]
    useWhen:
      - a new function, class, method, component, endpoint, handler, script, helper, module, parser or algorithm
      - a crash, exception, stack trace, null pointer, memory leak, race condition, infinite loop or wrong result
      - a button, form, page, modal, dropdown, layout, theme or CSS that is missing or broken
      - a database query, schema, column, model, field, cache, validation or error handling
      - simplify, extract, replace, remove, port, split, clean up or wire up code
      - Python, TypeScript, JavaScript, React, Rust, Go, Java, SQL, regex
    examples:
      - the app throws when the list is empty
      - users should be able to sort the table by date
      - move the duplicated logic into a shared utility
      - make this loop faster
      - change the function so that it returns a promise
      - swap the deprecated library calls for the new ones
      - clicking save does nothing on mobile
      - hook the signup form up to the backend
      - cover the edge cases with tests
      - apply the suggested fixes
      - delete the dead code and unused imports
      - the counter shows the wrong number after a refresh

  - name: code-reviewer
    intent: Code review
    description: Reviews code, diffs and pull requests for mistakes, design and readability, and changes nothing.
    idempotent: true
    triggers: [review, code review, check this code, check my code, what's wrong with, look over, critique, feedback,
      sanity check, second opinion, go over, take a look at, nitpick, lgtm]
    useWhen:
      - a pull request, PR, merge request, MR, diff, patch or changes that need another reader
      - code quality, code smells, style, naming, maintainability, correctness, anti-patterns
      - assess, evaluate, inspect, vet, judge or double-check an implementation
    examples:
      - is this patch safe to merge
      - does my approach look right to you
      - did I miss any edge cases
      - give me your honest thoughts on this class
      - can you spot any problems in what I wrote
      - is this idiomatic and clean enough
      - read through the diff and flag anything odd
      - would you approve this
      - poke holes in my solution
      - cast an eye over the latest changes
      - how could this code be improved, suggestions only
      - roast this snippet

  - name: web-researcher
    intent: Research
    description: Answers factual questions from the public web, compares options and cites its sources.
    idempotent: true
    triggers: [research, find out, look up, compare, what is, what are, who is, search the web, search online, google,
      look into, pros and cons, difference between, vs, versus, weather, forecast]
    useWhen:
      - news, prices, pricing, costs, release dates, statistics, history, market trends or competitors
      - alternatives, trade-offs, benchmarks, best practices, recommendations or the state of the art
      - articles, papers, studies, blog posts and sources online or on the internet
      - which library, framework, tool, vendor or service is best or most popular
    examples:
      - which database is better for time series
      - how does public key cryptography work
      - when does the next LTS come out
      - who created the Linux kernel
      - what are other companies using for feature flags
      - will it rain in Oslo tomorrow
      - how much does a managed cluster cost per month
      - what's new in the latest browser release
      - find me some good reading on event sourcing
      - is that framework still maintained
      - explain what eventual consistency means
      - investigate the options on the market

  - name: doc-writer
    intent: Documentation
    description: Writes and updates documentation, such as READMEs, guides, API references and docstrings.
    permissions: edit
    triggers: [document, documentation, write docs, write the docs, update the docs, add docs, docstring, add docstrings,
      readme, jsdoc, javadoc, tutorial, guide, write up, write it up, add comments]
    useWhen:
      - a manual, how-to, quickstart, walkthrough, FAQ, reference page, explainer or usage section
      - inline comments, doc comments, TSDoc, godoc, rustdoc, OpenAPI descriptions
      - installation instructions, onboarding notes, an architecture overview or decision record
      - proofread, reword or clarify docs that are outdated, undocumented or confusing
    examples:
      - describe each config option for new users
      - put together setup instructions for contributors
      - the docs never mention the new flag
      - annotate the public methods with what they take and return
      - draft a page that explains how the scheduler works
      - fix the typos in the docs
      - add usage examples to the API reference
      - write an ADR about this decision

  - name: knowledge-base
    intent: Knowledge query
    description: Answers questions from the team's internal documents, wiki, handbook and policies.
    idempotent: true
    triggers: [in our docs, our docs say, according to, knowledge base, kb, wiki, confluence, notion, handbook, runbook,
      internal docs, internal documentation, our policy, company policy, intranet, playbook]
    useWhen:
      - our own process, procedure, guidelines, conventions, standards, rules or SLA
      - what the team or company decided, agreed or wrote down in meeting notes, a postmortem, an RFC or a design doc
      - vacation, PTO, leave, expenses, benefits, onboarding, on-call, who owns a service
    examples:
      - how many days off do employees get here
      - what is our process for requesting access
      - where did we write down the naming rules
      - who is the owner of the billing service internally
      - do we have anything documented about incident severity
      - what did we decide in last quarter's planning notes
      - search our documentation for the approval steps
      - how do we usually handle this at our company

  - name: git-assistant
    intent: Git operations
    description: Does git work. Commits, branches, merges, rebases, resolves conflicts and writes changelogs.
    permissions: edit
    confirm: true
    triggers: [git, merge, rebase, commit, resolve conflict, merge conflict, changelog, cherry-pick, squash, stash, revert,
      push, branch, tag, amend, bisect, blame, checkout, open a pr, open a pull request, create a pr, release notes]
    useWhen:
      - commit history, log, reflog, HEAD, remote, origin, upstream, fork, submodule or worktree
      - stage, unstage, reset, force push, pull, fetch or clone
      - bring a branch up to date with main or master
    examples:
      - I committed to the wrong branch
      - combine the last three commits into one
      - who last touched this line
      - get back the work I lost after a hard reset
      - throw away my uncommitted local changes
      - sync my fork with upstream
      - stop tracking this file and ignore it
      - list what changed since the previous tag
      - backport the fix to the maintenance branch

  - name: slack-connector
    intent: Messaging (Slack)
    description: Sends messages to Slack channels, threads and people.
    confirm: true
    triggers: [slack, send to slack, post in, post to, post in channel, on slack, channel, announce, notify, ping, dm]
    useWhen:
      - post, share or send an announcement, update, summary, reminder or heads-up to the team
      - tell colleagues or let them know in the workspace
      - reply in a thread
    examples:
      - tell everyone in the engineering channel
      - message the team on Slack
      - let the team know

  - name: telegram-assistant
    intent: Messaging (Telegram)
    description: Sends messages, files and alerts through a Telegram bot.
    confirm: true
    triggers: [telegram, tg, send on telegram, on telegram, via telegram, telegram bot, telegram group, telegram channel,
      botfather, supergroup]
    useWhen:
      - send or forward a message, photo, sticker, poll or voice note to a Telegram chat or group
      - notify, ping or alert someone through the bot
    examples:
      - have the bot message our group chat
      - ping me on Telegram
      - pin the notice for the channel's subscribers on tg

  - name: security-scanner
    intent: Security
    description: Scans code, dependencies and configuration for vulnerabilities and leaked secrets.
    idempotent: true
    triggers: [security, scan, vulnerability, vulnerable, vulns, scan for vulnerabilities, check secrets, security audit,
      security review, audit, cve, secrets, owasp, pentest, xss, csrf, sql injection, ssrf, sast]
    useWhen:
      - hardcoded, exposed or leaked credentials, passwords, tokens, API keys or private keys
      - insecure dependencies, advisories, exploits, malware or supply chain risk
      - attack surface, threat model, privilege escalation, auth bypass, weak crypto or misconfiguration
    examples:
      - could an attacker break into this endpoint
      - is our login flow secure
      - did we accidentally commit a password
      - check whether user input can be injected anywhere
      - look for holes that a hacker could abuse
      - are we affected by the new advisory
      - is any sensitive data exposed

  - name: ci-helper
    intent: CI/CD
    description: Sets up and repairs CI/CD pipelines, explains failed builds, and deploys.
    permissions: edit
    confirm: true
    triggers: [ci, ci/cd, pipeline, build failed, build is failing, the build, deploy, deployment, redeploy, github actions,
      jenkins, circleci, gitlab ci, travis, buildkite, argocd, workflow, roll back, rollback, roll out, to staging,
      to production, to prod, ship]
    useWhen:
      - a red, broken, flaky, stuck or slow build, job, stage, check or runner
      - continuous integration, build cache, matrix, artifacts, nightly or scheduled builds
      - release, promote or publish to staging, production, a canary or a preview environment
    examples:
      - the tests pass locally but fail on the build server
      - rerun the failed jobs
      - lint automatically on every push
      - put the new version live
      - why is main red
      - the release job hangs at the upload step
      - kick off a fresh build
