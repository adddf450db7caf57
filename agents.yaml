# The agents that routeslip uses until a project has an agents.yaml of its own.
# An agent with no `run` is played by the first coding CLI on PATH.

agents:
  - name: auto-coder
    intent: Code generation
    description: Writes and changes source code. Implements features, fixes bugs, refactors and adds tests.
    permissions: edit
    triggers: [implement, refactor, write, create, add, fix, speed up the, break this, break up, collapse, deduplicate,
      restructure, a bot that, a script that, a function that, a tool that, unit tests, build a, build an, build me,
      build the, code a, code up, debug, optimize, optimise, rewrite, rename, convert, scaffold, replace, swap, inline,
      dedupe, extract, make it so, give users, let users, allow users, prototype, port this, simplify, integrate,
      patch it, patch them, patch the, hook up, wire up, make the, make this, clean up, create a function, add feature,
      unit test, support for, implementa, implémente, implementiere, corrige, arregla, ajoute, 实现, 修复, 実装, 修正]
    useWhen: [function, class, method, component, hook, endpoint, route, handler, middleware, script, helper, utility,
      module, feature, parser, algorithm, client, wrapper, adapter, decorator, webhook, callback, promise, async, regex,
      variable, constant, parameter, flag, option, enum, interface, getter, constructor, library call, bug, crash,
      exception, throws, stack trace, traceback, TypeError, undefined, "null", memory leak, race condition, deadlock,
      off by, that returns, should also, should be able, doesn't work, not working, button, form, modal, dropdown, menu,
      navbar, sidebar, header, footer, tooltip, spinner, dashboard, layout, label, icon, avatar, dark mode, CSS, scroll,
      click, render, UI, query, schema, column, field, model, migration, validation, pagination, sorting, caching,
      logging, retry, timezone, cart, signup, tests, duplicated, dead code, recursion, loop, array, string, sort,
      filter, toggle, checkbox, input, reload, refresh, page load, wrong, incorrect, broken on, shows, displays,
      disappears, twice, users can, ability to, cron, server, backend, frontend, component, test case, split, break up,
      get rid of, migrate, upgrade, bump, update the, in Python, in TypeScript, in JavaScript, in React, in Rust, in Go,
      editor, keyboard shortcut, drag and drop, autocomplete, CLI, types, checkout page, support, importer, exporter,
      shouldn't happen, shouldn't, should be, should show, doesn't, does not, isn't, won't, when you, when the, when I,
      blows up, KeyError, NullPointerException, segfault, infinite, missing, empty, keeps, freezes, hangs, crashes,
      slow, returns, in Java, in Node, bash, SQL, JSON, CSV, función, fonction, Funktion, função, Fehler, 函数, バグ, 関数]
    avoidWhen: [write documentation, write the documentation, add documentation, create documentation, readme, guide,
      tutorial, docstring, jsdoc, faq, quickstart, how-to, write docs, write the docs, write up, add docs, add comments,
      changelog, release notes, merge conflict, pull request, a pr, fix the pipeline, fix the build, to the pipeline,
      rename my branch, required check, godoc, troubleshooting, a branch, new branch, sql injection, inject sql,
      for vulnerabilities, security bugs, security holes, security issues, in ci, the ci, make the pipeline,
      test matrix, docs site, api docs, getting started, user manual]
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
      - the layout is broken on mobile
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
      - the report leaves out the last row and does not include the fee
      - the list resets or jumps back to the top every time it loads
      - it gets slow and runs out of memory on large inputs
      - prices are displayed with too many decimals
      - notifications go out twice for the same order
      - people get logged out at random
      - the search ignores accents and misses results
      - only admins should be allowed to delete a record
      - I want the dialog to remember its last position
      - can we have a preview before the file is saved
      - use the built-in call instead of that package everywhere
      - store the session in a cookie and expire it after an hour
      - parse the response and map it to objects
      - send an event when the status changes
      - the popup does not close when you press a key or click outside
      - times are shown in the wrong zone and should be local
      - it blows up with an error when a setting is missing
      - the save button stays disabled even though the form is valid
      - uploads fail for large files
      - the timer keeps running after you leave the page
      - this is tangled, untangle it and tidy the names
    counterExamples:
      - fix my bike
      - write a poem for her birthday
      - add milk to the shopping list
      - build a shed in the garden
      - make the bed
      - write a card to my grandmother
      - add bread to the grocery list
      - remove a stain from the carpet
    allow: [git status, git diff]

  - name: code-reviewer
    intent: Code review
    description: Reviews code, diffs and pull requests for mistakes, design and readability, and changes nothing.
    idempotent: true
    triggers: [review, reviewed, code review, check this code, check my code, check the code, check my,
      what's wrong with, what is wrong with, whats wrong with, look over, look it over, once-over, critique, feedback,
      sanity check, double check, second opinion, go over, go through, scrutinize, proofread this code, nitpick, roast,
      lgtm, ptal, eyes on, pair of eyes, set of eyes, code smell, thoughts, what do you think, look ok, look right,
      look good, well designed, good code, overcomplicating, overengineered, overthinking, a once-over, smell,
      what you'd change, would you change, weak spots, point out, would you be happy, your take on this, critical eye,
      pick apart, revisa, revise, relis, relire, 审查, 评审, レビュー]
    useWhen: [PR, pull request, MR, diff, my changes, the changes, this code, my code, snippet, this patch,
      my implementation, this implementation, approach, quality, readability, maintainability, maintainable, concerns,
      my solution, abstraction, this change, clean, silly, dumb, sensible, reasonable, skim, idiomatic, anti-pattern,
      red flag, mistakes, any issues, any problems, anything wrong, edge cases, assess, evaluate, inspect, vet, judge,
      approve, sign off, opinion, any good, leave comments, look at, honest, harsh, brutal, picky, apart, poke holes,
      good to go, ready to merge, revisión, revisão, revue, überprüfe]
    examples:
      - is this patch safe to merge
      - does my approach look right to you
      - did I miss any edge cases
      - give me your honest opinion of this class
      - can you see any problems in what I wrote
      - is this code idiomatic and tidy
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
      - tear this code apart
      - anything here that would worry a senior engineer
      - tell me whether these changes are ready
      - check my work before I submit it
      - does this make sense or is it overengineered
      - read what I changed and raise any concerns
      - is this fit for production, or would you send it back
      - point out the weak spots in this function
      - rate my solution out of ten
      - is there anything you would do differently here
    counterExamples:
      - leave a five star review for the restaurant
      - look over the fence
      - review my tax return
    allow: [git status, git diff, git log, git show]

  - name: web-researcher
    intent: Research
    description: Answers factual questions from the public web, compares options and cites its sources.
    idempotent: true
    triggers: [research, find out, look up, compare, what is, what are, what was, who is, who was, who won, what is a,
      what is an, who is the, what changed in, what's new in, is it going to, umbrella, background on,
      is there a standard, how do other, what do other, what do people, what are people, curious, stable enough,
      mature enough, production ready, is it true, a library for, good alternatives, find a good, find articles,
      cheapest, going rate, stand for, who invented, who made, who maintains, who founded, where is, how far, how old,
      how big, how long does, which is, catch me up, up to speed, how expensive, when was, when did, when is, how does,
      how much, how popular, tell me about, search the web, search online, search for, on the web, online, internet,
      google, look into, read up on, dig up, find me, survey, pros and cons, difference between, vs, versus,
      alternatives, best practices, best way, weather, forecast, news, latest version, my calendar, my inbox, investiga,
      busca, pesquisa, recherche, cherche, recherchiere, 搜索, 查一下, 调研, 調べて, 検索]
    useWhen: [what's the, whats the, what does, which, is there a, cheapest, fastest, case studies, reviewers, still,
      how do, how many, why did, mean, explain, differ, better, best, popular, recommended, people, others, other teams,
      companies, industry, community, price, pricing, cost, free tier, license, release date, released, statistics,
      population, capital of, history of, market, trends, competitors, adoption, production ready, background on,
      overview of, trade-offs, benchmarks, state of the art, articles, papers, studies, blog posts, sources, library,
      framework, vendor, provider, open source, self-hosted, current, recent, latest, these days, nowadays, this year,
      in the world, law, regulation, rain, snow, temperature, umbrella, qué es, información, was ist, 最新]
    avoidWhen: [our docs, our wiki, the wiki, our policy, internal, our team, our company, runbook, handbook,
      knowledge base, company rule, company policy, company card, look up our, can I expense, our notes,
      our style guide, ci is, the build is]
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
      - who is behind that project and how is it funded
      - how far is it from Rome to Vienna
      - is there an official standard or spec for this
      - does the newest version still support Windows
      - which provider has the lowest prices
      - what is the average salary for that role
      - why is the sky blue
      - should I pick this one or that one for a side project
      - what are the rules on data privacy in Europe
      - when was the company founded and by whom
      - what is the biggest lake in Africa
      - how do other startups and big companies handle pricing
      - is that runtime stable enough for production yet
      - what is the current thinking on this architecture
      - has anyone published numbers on this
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
    triggers: [document, documentation, docs, getting started, write docs, write the docs, update the docs, add docs,
      docs for, explainer, write a guide, write a readme, write a tutorial, write a how-to, user guide, api reference,
      docstring, add docstrings, readme, jsdoc, javadoc, tsdoc, godoc, tutorial, guide, how-to, quickstart, write up,
      write it up, add comments, doc comments, undocumented, faq, manual, documenta, documéntala, documente,
      dokumentiere, Dokumentation, 文档, ドキュメント]
    useWhen: [docs, readme, guide, tutorial, docstring, walkthrough, reference, explainer, glossary, cheat sheet, usage,
      section, install section, beginners, comments, inline comments, header comment, rustdoc, Sphinx, Markdown,
      OpenAPI, Swagger, instructions, getting started, troubleshooting, contributing, architecture overview, describe,
      wording, proofread, clarify, outdated, out of date, explaining, for newcomers, documentación, documentação]
    avoidWhen: [search the docs, check the docs, in our docs, our docs say, our docs mention, guide say, according to,
      implement the, implement a, implement documentation]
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
      - nobody understands these options, so explain them where users can read it
      - the exported functions have no descriptions
      - write down how to use it, step by step
      - write a runbook for restoring a backup
      - turn these notes into a proper wiki page
      - the functions have no comments about their parameters
      - make the introduction easier for beginners to follow
      - create a page of common errors and what to do about them
      - write onboarding docs for people who join the project
      - rewrite the introduction so that it reads more clearly
    counterExamples:
      - guide the dog to the car
      - write up my holiday diary

  - name: knowledge-base
    intent: Knowledge query
    description: Answers questions from the team's internal documents, wiki, handbook and policies.
    idempotent: true
    triggers: [in our docs, our docs, docs say, our documentation, according to, knowledge base, kb, wiki, confluence,
      notion, handbook, runbook, internal, internal docs, internal documentation, policy, our policy, company policy,
      intranet, playbook, our process, what's our, whats our, what is our, what are our, find our, per our, do we have,
      can I expense, written down, did the team, did we ever, search the docs, check the docs, look up our, where do we,
      our notes, search our, check our wiki, our guidelines, our style guide, coding guidelines, our conventions,
      company rule, our docs mention, who approves, who do I ask, who owns, in charge of, responsible for,
      did we settle, did we choose, did we pick, are we allowed, am I allowed, do I get, why we chose, did we decide,
      did we agree, where's our, where is our, the process for, pull up, how do we, do we get, where's the doc,
      where is the doc, postmortem, retro, 知识库, 内部文档, 社内]
    useWhen: [wiki, handbook, policy, process, procedure, guidelines, convention, our standard, here, rules, roadmap,
      OKRs, SLA, say about, the team's, company, decided, agreed, decision, action items, meeting notes, RFC,
      design doc, vacation, PTO, sick days, parental leave, holidays, expenses, reimbursement, benefits, remote work,
      HR, onboarding, on-call, escalation, who owns, who approves, allowed to, checklist, nuestra documentación,
      política, según, selon notre, laut unserem, interne]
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
      - how do I get access or an account here
      - where's the plan we wrote for outages
      - open the onboarding doc and tell me the first step
      - what is the budget for training and equipment
      - what did we settle on in the last architecture meeting
      - what do we tell customers about refunds

  - name: git-assistant
    intent: Git operations
    description: Does git work. Commits, branches, merges, rebases, resolves conflicts and writes changelogs.
    permissions: edit
    confirm: true
    triggers: [git, merge, rebase, commit, commits, committed, resolve conflict, merge conflict, changelog, cherry-pick,
      rename my branch, new branch, a conflict, conflicts, squash, stash, revert, push it, push to origin, push to main,
      pushed, force push, branch, tag, amend, bisect, blame, git checkout, untrack, unstage, open a pr,
      open a pull request, create a pr, create a pull request, raise a pr, release notes, gitignore, reflog,
      detached head, fusiona, fusionne, 合并, 提交, マージ, コミット]
    useWhen: [branch, commit, changelog, conflict, history, HEAD, SHA, remote, origin, upstream, fork, submodule,
      worktree, staged, stage and, uncommitted, hard reset, undo, discard, last commit, my history, fetch the,
      local changes, tag, from the history, main, master, develop, diverged, behind, what changed between, who wrote,
      this line, backport, rama, branche, conflicto, conflit, Konflikt, 分支, ブランチ]
    avoidWhen: [implement the, implement a, push a notification, to staging, to production, to prod, push it live,
      revert production, once-over]
    examples:
      - I committed to the wrong branch
      - combine the last three commits into one
      - who last touched this line
      - get back the work I lost after a hard reset
      - discard my uncommitted local changes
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
      - drop everything I changed and start again from the last commit
      - put my work aside while I switch
      - take that file out of the history
      - give the branch a better name
      - which commit introduced this
    counterExamples:
      - merge these two spreadsheets
      - prune the branch of the apple tree
      - tag me in the photo
      - commit to a new diet
    allow: [git status, git diff, git log, git show, git add, git commit, git branch, git switch, git merge, git stash,
      git tag]

  - name: slack-connector
    intent: Messaging (Slack)
    description: Sends messages to Slack channels, threads and people.
    confirm: true
    triggers: [slack, send to slack, on slack, post in, post in channel, slack channel, channel, announce, dm,
      the team know, tell the team, notify the team]
    useWhen: [post to, post the, post a, announcement, heads-up, ping, thread, workspace, colleagues, canal, 通知, 投稿]
    avoidWhen: [telegram, tg]
    examples:
      - tell everyone in the engineering channel
      - message the team on Slack
      - let the team know
      - write to the Slack channel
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
    triggers: [telegram, tg, send on telegram, on telegram, to telegram, via telegram, my telegram, telegram group,
      telegram channel, telegram message, botfather, supergroup, 电报, テレグラム, телеграм]
    useWhen: [sticker, group chat, the bot, notification]
    examples:
      - have the bot message our group chat
      - ping me on Telegram
      - pin the notice for the channel's subscribers on tg
      - push a notification to me through the bot
    run: { telegram: {}, cost: 0 }

  - name: security-scanner
    intent: Security
    description: Scans code, dependencies and configuration for vulnerabilities and leaked secrets.
    idempotent: true
    triggers: [security, scan the, inject sql, security holes, security bugs, hardcoded passwords, exposed tokens,
      zero-day, leaking secrets, leak secrets, regular user, normal user, without logging in, break in, scan for,
      for secrets, scan it, scan this, exposed, vulnerability, vulnerabilities, vulnerable, vulns,
      scan for vulnerabilities, check secrets, security audit, security scan, security review, audit, cve, cves,
      secrets, leaked, hardcoded, exploit, exploitable, hackable, attacker, insecure, owasp, pentest, pen test,
      threat model, xss, csrf, injection, ssrf, rce, sast, snyk, trivy, semgrep, gitleaks, codeql, vulnerabilidades,
      Sicherheitslücken, Schwachstellen, failles, 漏洞, 脆弱性]
    useWhen: [vulnerability, secrets, cve, owasp, secure, other users' data, could anyone, unauthenticated,
      unauthorized, suspicious, sketchy, malicious, sensitive, PII, encryption, sanitized, safe from, safely, exposed,
      credentials, passwords, token, API key, access key, private key, aws keys, unsafe, advisory, malware,
      supply chain, compromised, attack, hacker, hacked, steal, hijack, forgery, bypass, abuse, privilege escalation,
      path traversal, too open, publicly readable, weak crypto, misconfiguration, permissions, risk, dependencies,
      Dependabot, seguridad, segurança, sécurité, Sicherheit, 安全, スキャン]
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
      - can someone who is not logged in reach private data
      - are there dangerous or malicious packages in the lockfile
      - check our dependencies for known issues
      - are passwords hashed and tokens handled safely
      - can an ordinary user get to the admin area
      - check the config for exposed keys
    counterExamples:
      - scan this receipt to PDF
      - install a security camera at home
      - where are my house keys
    allow: [git log, git diff, git ls-files]

  - name: ci-helper
    intent: CI/CD
    description: Sets up and repairs CI/CD pipelines, explains failed builds, and deploys.
    permissions: edit
    confirm: true
    triggers: [ci, ci/cd, pipeline, build failed, build is failing, build is broken, our builds, deploy, deploys,
      deploying, deployment, redeploy, github actions, github action, jenkins, jenkinsfile, circleci, gitlab ci, travis,
      buildkite, argocd, workflow, roll back, rollback, roll out, to staging, to production, to prod, ship it, runner,
      add a job, nightly, nightly build, workflow file, in ci, the ci, checks are, test matrix, make the pipeline,
      push it live, go live, despliega, déploie, 部署, 流水线, デプロイ]
    useWhen: [ci, pipeline, workflow, deploy, deployment, actions, required check, build time, the build, builds,
      the job, jobs, the checks, red, green, flaky, stuck, queued, failing, timing out, continuous integration, matrix,
      artifacts, run automatically, on every push, on each PR, go live, push it live, whenever, release, ship, promote,
      publish, staging, production, canary, preview environment, Azure DevOps, TeamCity, Bitbucket, Vercel, Netlify,
      Heroku, Helm, despliegue, déploiement, implantar, bereitstellen, 构建, ビルド]
    avoidWhen: [implement the, implement a, leaking secrets, for secrets, for exposed, for hardcoded, production code,
      vulnerabilities]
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
      - take production back to the previous version
      - the workflow runs keep getting aborted
      - test on more operating systems and versions in the matrix
      - require the tests to pass before anything is merged
    counterExamples:
      - ship this parcel overseas
      - find me a new job
    allow: [git status, git diff, git log, gh run list, gh run view]
