# The agents that routeslip uses until a project has an agents.yaml of its own.
# An agent with no `run` is played by the first coding CLI on PATH.

agents:
  - name: auto-coder
    intent: Code generation
    description: Writes and changes source code. Implements features, fixes bugs, refactors and adds tests.
    permissions: edit
    triggers: [implement, refactor, code up, debug, optimize, optimise, scaffold, create a function, write a function,
      add feature, add support, write code, write the code, write tests, write a script, write a test, add tests,
      unit test, bug, fix the bug, fix the code, fix it, fix them, fix this, fix whatever, crash, function, feature]
    useWhen:
      - write, add, build, create, make, change, update or fix code
      - a function, class, method, component, hook, endpoint, route, handler, middleware, script, helper, utility or module
      - a parser, algorithm, client, wrapper, adapter, service, worker, queue, CLI command, flag, option or setting
      - a crash, exception, error, stack trace, null pointer, memory leak, race condition, deadlock or infinite loop
      - a button, form, page, screen, modal, dropdown, menu, navbar, tooltip, spinner, layout, dark mode or CSS
      - a database query, schema, table, column, index, migration, model, field, type, interface, enum or variable
      - validation, pagination, sorting, filtering, search, caching, logging, retries, login, signup, upload, import or export
      - rename, rewrite, simplify, extract, replace, remove, convert, port, migrate, upgrade, split, clean up or wire up
      - callbacks, promises, async, await, arrays, strings, loops, recursion, regex, JSON, CSV, SQL
      - in Python, TypeScript, JavaScript, React, Vue, Rust, Go, Java, C++, Ruby or bash
      - implementa, implémente, implementiere, corrige, arregla, función, fonction, Funktion, erro, Fehler, 实现, 修复, 実装, バグ
    avoidWhen: [documentation, code review]
    examples:
      - the app throws when the list is empty
      - users should be able to filter the table by date
      - move the duplicated logic into a shared utility
      - make this loop faster
      - change the function so that it returns a promise
      - swap the deprecated library calls for the new ones
      - clicking save does nothing on mobile
      - hook the signup form up to the backend
      - cover the edge cases with tests
      - apply the suggested fixes
      - address the comments and patch what was found
      - delete the dead code and unused imports
      - the counter shows the wrong number after a refresh
      - add a way to mark items as favourites
      - write a small program that reads a file and counts the words
      - build a settings screen with a toggle for each option
      - create an API route that lists orders
      - fix the off by one error in the calculation
      - the page hangs and the layout is broken on small screens
      - it returns a 500 when the name has an apostrophe
      - we need a helper that formats currency amounts
      - let customers edit their profile picture
      - make the timeout configurable through an environment variable
      - update the handler to accept the new parameter
      - this file is too big, break it up into modules
      - get the failing unit tests passing again
      - bump the dependency and adapt our calls to it
      - stop it from rendering twice
      - handle the case where the response is null
      - the rounding is wrong so the sum comes out incorrect
      - add type annotations and get rid of the lint errors
      - show an error message when the input is invalid
      - generate a class from this schema
      - prototype a simple version of it
    counterExamples:
      - fix my bike
      - write a poem for her birthday
      - add milk to the shopping list
      - build a shed in the garden
    allow: [git status, git diff]

  - name: code-reviewer
    intent: Code review
    description: Reviews code, diffs and pull requests for mistakes, design and readability, and changes nothing.
    idempotent: true
    triggers: [review, code review, check this code, check my code, check the code, check my, what's wrong with,
      look over, look it over, critique, feedback, sanity check, second opinion, go over, nitpick, lgtm, eyes on,
      pair of eyes, code smell, your thoughts, what do you think, revisa, revise, relis]
    useWhen:
      - a pull request, PR, MR, diff, patch, snippet or changes that need another reader
      - code quality, style, naming, readability, maintainability, correctness, anti-patterns, red flags
      - assess, evaluate, inspect, vet, judge, grade, double-check or sign off on an implementation
      - be honest, harsh, brutal, picky, thorough or critical
      - revisión, revisão, revue, überprüfe den Code, 审查, 评审, レビュー
    examples:
      - is this patch safe to merge
      - does my approach look right to you
      - did I miss any edge cases
      - give me your honest opinion of this class
      - can you spot any problems in what I wrote
      - is this idiomatic and clean enough
      - read through the diff and flag anything odd
      - would you approve this pull request
      - poke holes in my solution
      - cast an eye over the latest changes
      - how could this code be improved, suggestions only
      - roast this snippet
      - take a look at my PR
      - have a look at the code a colleague sent and comment on it
      - point out mistakes or logic errors in my implementation
      - is the way I did this any good, or is it a mess
      - go through the changes line by line
      - pick my code apart
      - anything here that would worry a senior engineer
      - tell me whether these changes are ready
      - check my work before I submit it
      - does this make sense or is it overengineered
    counterExamples:
      - leave a five star review for the restaurant
      - look over the fence
    allow: [git status, git diff, git log, git show]

  - name: web-researcher
    intent: Research
    description: Answers factual questions from the public web, compares options and cites its sources.
    idempotent: true
    triggers: [research, find out, look up, compare, what is, what are, who is, who was, search the web, search online,
      search for, on the web, online, internet, google, look into, read up on, pros and cons, difference between, vs,
      versus, alternatives to, best practices, weather, forecast, news, latest version, my calendar, my inbox]
    useWhen:
      - prices, pricing, costs, free tiers, release dates, statistics, population, history, market trends or competitors
      - alternatives, trade-offs, benchmarks, recommendations, surveys, an overview or the state of the art
      - articles, papers, studies, blog posts, talks, sources and citations
      - which library, framework, tool, vendor, provider or service is best, fastest, cheapest or most popular
      - current, recent or latest facts about a company, product, law, standard, person, country or event
      - investiga, busca, pesquisa, recherche, cherche, recherchiere, qué es, was ist, 搜索, 查一下, 调研, 調べて, 検索
    avoidWhen: [in our docs, our wiki, our policy, internal, our team, our company]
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
      - what does the acronym stand for
      - what do developers on Reddit and Hacker News think of it
      - is it mature and stable enough to adopt yet
      - how do the two protocols differ
      - gather background information on the new regulation
      - what's the best open source tool for diagrams
      - who won the election and in what year
      - how many people live in Canada
      - is there a library that can read spreadsheets
      - what is the recommended way to store passwords nowadays
      - does Safari support that API
      - see how others have solved this
      - what happened with that acquisition this week
      - what is on my calendar tomorrow
      - any unread mail in my inbox
      - how hot is it outside, and is snow or wind expected
      - dig into the evidence for and against it
    allow: [web]
    # Cheapest first. A runner whose key, server or program is missing is passed over.
    run:
      - weather: {}
        cost: 0
        when: [weather, forecast, rain, raining, snow, snowing, temperature, sunny, windy, umbrella, how hot, how cold]
      - connected: { servers: [calendar, gcal] }
        when: [my calendar, my schedule, my agenda, my meetings, my next meeting, am I free]
      - connected: { servers: [mail, outlook] }
        when: [my inbox, my mail, my email, my emails, unread mail, unread emails]
      - parallel: { onlyCurrent: true }
        cost: 0.005
        when: [research, in depth, deep, thorough, comprehensive, compare, comparison, investigate, survey, pros and cons]
      - perplexity: { onlyCurrent: true }
        cost: 0.005
      - cli: {}
      - model: { api: anthropic, name: claude-sonnet-4-5 }
      - model: { name: gpt-5 }

  - name: doc-writer
    intent: Documentation
    description: Writes and updates documentation, such as READMEs, guides, API references and docstrings.
    permissions: edit
    triggers: [document, documentation, write docs, write the docs, update the docs, add docs, docs for, docstring,
      add docstrings, readme, jsdoc, javadoc, tsdoc, tutorial, guide, write up, write it up, add comments, doc comments,
      undocumented, faq, user manual]
    useWhen:
      - a manual, how-to, quickstart, walkthrough, reference page, explainer, glossary, cheat sheet or usage section
      - inline comments, godoc, rustdoc, Sphinx, Markdown, OpenAPI or Swagger descriptions
      - installation instructions, getting started, troubleshooting, contributing, an architecture overview or a decision record
      - proofread, reword or clarify docs that are outdated, stale, missing or confusing
      - documenta, documentación, documentação, documente, dokumentiere, Dokumentation, 文档, ドキュメント
    avoidWhen: [in our docs, our docs say, according to]
    examples:
      - describe each config option for new users
      - put together setup instructions for contributors
      - the docs never mention the new flag
      - annotate the public methods with what they take and return
      - draft a page that explains how the scheduler works
      - fix the typos in the docs
      - add usage examples to the API reference
      - write an ADR about this decision
      - comment this code so that a newcomer can follow it
      - the install steps are out of date
      - write an explanation of the module for future maintainers
      - add a section on configuration to the docs site
      - create a help page for end users
      - write down how to use it, step by step
      - write a runbook for restoring a backup
      - turn these notes into a proper wiki page

  - name: knowledge-base
    intent: Knowledge query
    description: Answers questions from the team's internal documents, wiki, handbook and policies.
    idempotent: true
    triggers: [in our docs, our docs, docs say, our documentation, according to, knowledge base, kb, wiki, confluence,
      notion, handbook, runbook, internal, internal docs, internal documentation, policy, our policy, company policy,
      intranet, playbook, our process, what's our, what is our, what are our, do we have, did we decide]
    useWhen:
      - our own process, procedure, guidelines, conventions, standards, rules, roadmap, OKRs or SLA
      - what the team or company decided, agreed or wrote down in meeting notes, a postmortem, an RFC, a spec or a design doc
      - vacation, PTO, sick leave, holidays, expenses, reimbursement, benefits, remote work, HR, onboarding or on-call
      - nuestra documentación, política, según, selon notre, laut unserem, interne, 知识库, 内部文档, 社内
    examples:
      - how many days off do employees get here
      - what is the procedure for requesting access
      - where did we write down the naming rules
      - who owns the billing service
      - is anything documented about incident severity
      - what was agreed in last quarter's planning notes
      - search our documentation for the approval steps
      - how do we usually handle this at our company
      - where can I find the doc on our architecture
      - am I allowed to work from abroad
      - which team is responsible for this and who do I contact
      - is there a page about how we do releases
      - look up the style rules that our team follows
      - what does the onboarding checklist say for new hires
      - find the design doc and tell me why we chose it

  - name: git-assistant
    intent: Git operations
    description: Does git work. Commits, branches, merges, rebases, resolves conflicts and writes changelogs.
    permissions: edit
    confirm: true
    triggers: [git, merge, rebase, commit, resolve conflict, merge conflict, changelog, cherry-pick, squash, stash,
      revert, push it, force push, branch, tag, amend, bisect, blame, checkout, open a pr, open a pull request,
      create a pr, create a pull request, raise a pr, release notes, gitignore, reflog, detached head]
    useWhen:
      - commit history, log, HEAD, SHA, remote, origin, upstream, fork, submodule, worktree or working tree
      - stage, unstage, reset, undo, push, pull, fetch or clone
      - bring a branch up to date with main, master or develop
      - fusiona, fusionne, rama, branche, conflicto, conflit, Konflikt, 合并, 分支, 提交, マージ, ブランチ, コミット
    examples:
      - I committed to the wrong branch
      - combine the last three commits into one
      - who last touched this line
      - get back the work I lost after a hard reset
      - throw away my uncommitted local changes
      - sync my fork with upstream
      - stop tracking this file and ignore it
      - list what changed since the previous release
      - backport the fix to the maintenance branch
      - push my changes to the remote
      - the push was rejected as non-fast-forward
      - pull the latest from main
      - purge a large file from the repo history
      - restore the file to how it was two versions ago
      - fix the conflicts with master
      - check in what I have so far
      - land the pull request
    counterExamples:
      - merge these two spreadsheets
      - prune the branch of the apple tree
      - tag me in the photo
    allow: [git status, git diff, git log, git show, git add, git commit, git branch, git switch, git merge, git stash,
      git tag]

  - name: slack-connector
    intent: Messaging (Slack)
    description: Sends messages to Slack channels, threads and people.
    confirm: true
    triggers: [slack, send to slack, on slack, post in, post in channel, slack channel, channel, announce, dm,
      the team know, tell the team, notify the team]
    useWhen:
      - post, share or send an announcement, message, note, update, summary, reminder or heads-up
      - tell, ask, notify, ping, warn or remind colleagues in the workspace
      - reply in a thread, @here, @channel
      - envía un mensaje al canal, envoie un message, schick eine Nachricht, 通知, 投稿
    avoidWhen: [telegram, tg]
    examples:
      - tell everyone in the engineering channel
      - message the team on Slack
      - let the team know
      - drop a line to the Slack channel
      - post the results for the team to see
    counterExamples:
      - send a parcel to my aunt
      - post this letter
      - change the TV channel
    run: { slack: {}, cost: 0 }

  - name: telegram-assistant
    intent: Messaging (Telegram)
    description: Sends messages and alerts through a Telegram bot.
    confirm: true
    triggers: [telegram, tg, send on telegram, on telegram, to telegram, via telegram, my telegram, telegram bot,
      telegram group, telegram channel, telegram message, botfather, supergroup, 电报, テレグラム, телеграм]
    useWhen:
      - send, text or forward a message, photo, file, sticker, poll or voice note to a Telegram chat or group
      - notify, ping or alert someone through the bot
    examples:
      - have the bot message our group chat
      - ping me on Telegram
      - pin the notice for the channel's subscribers on tg
      - push a notification to my phone through the bot
    run: { telegram: {}, cost: 0 }

  - name: security-scanner
    intent: Security
    description: Scans code, dependencies and configuration for vulnerabilities and leaked secrets.
    idempotent: true
    triggers: [security, scan for, scan it, scan the, vulnerability, vulnerable, vulns, scan for vulnerabilities,
      check secrets, security audit, security scan, security review, audit, cve, secrets, leaked, hardcoded, exploit,
      attacker, insecure, owasp, pentest, xss, csrf, injection, ssrf, rce, sast]
    useWhen:
      - exposed credentials, passwords, tokens, API keys, access keys or private keys
      - unsafe dependencies, packages or container images, advisories, malware or supply chain risk
      - attack surface, threat model, privilege escalation, auth bypass, path traversal, weak crypto or misconfiguration
      - Snyk, Trivy, Semgrep, Gitleaks, CodeQL, Dependabot alerts
      - vulnerabilidades, seguridad, segurança, sécurité, failles, Sicherheit, Sicherheitslücken, Schwachstellen, 漏洞, 安全, 脆弱性
    examples:
      - could someone break into this endpoint
      - is our login flow secure
      - did we accidentally commit a password
      - check whether user input can be injected anywhere
      - look for holes that a hacker could abuse
      - are we affected by the new advisory
      - is any sensitive data exposed to the public
      - can one user steal or hijack another's account
      - how easily could this be hacked
      - are any of our dependencies compromised or risky
      - find weaknesses in the permissions and access control
      - make sure no credentials are in the repo
      - do a penetration test of the API
    counterExamples:
      - scan this receipt to PDF
      - install a security camera at home
    allow: [git log, git diff, git ls-files]

  - name: ci-helper
    intent: CI/CD
    description: Sets up and repairs CI/CD pipelines, explains failed builds, and deploys.
    permissions: edit
    confirm: true
    triggers: [ci, ci/cd, pipeline, build failed, build is failing, build is broken, the build, deploy, deployment,
      redeploy, github actions, jenkins, circleci, gitlab ci, travis, buildkite, argocd, workflow, roll back, rollback,
      roll out, to staging, to production, to prod, ship it, runner]
    useWhen:
      - a red, broken, failing, flaky, stuck, queued or slow build, job, stage, step or check
      - continuous integration, build cache, matrix, artifacts, nightly or scheduled builds
      - release, ship, promote or publish to staging, production, prod, a canary or a preview environment
      - Azure DevOps, TeamCity, Bitbucket, Vercel, Netlify, Heroku, Helm, Docker image builds
      - despliega, despliegue, déploie, déploiement, implantar, bereitstellen, 部署, 流水线, 构建失败, デプロイ, ビルド
    examples:
      - the tests pass locally but fail on the build server
      - rerun the failed jobs
      - run the linter automatically on every push or pull request
      - put the new version live
      - why is main red
      - the release job hangs at the upload step
      - kick off a fresh build
      - add a step that uploads the coverage report
      - the required checks never finish
      - get it back to green
      - automate publishing the package whenever we tag
      - push this release out to the servers
      - find out why the build keeps timing out
      - speed up our builds with caching
    counterExamples:
      - ship this parcel overseas
      - find me a new job
    allow: [git status, git diff, git log, gh run list, gh run view]
