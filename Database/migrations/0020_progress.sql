-- Plans, a person's own pairs for patterns, and two details that only risk equations need.

create table public.patient_plans (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    -- A marker's key, a question's number, or 'weight'.
    item_id text not null check (length(item_id) between 1 and 100),
    title text not null check (length(title) between 1 and 200),
    started_on date not null check (started_on between '1900-01-01' and '2999-12-31'),
    ends_on date not null check (ends_on - started_on between 6 and 365),
    stopped_on date check (stopped_on between started_on and '2999-12-31'),
    is_done boolean not null default false,
    -- The habit. A plan for something that is done once has none.
    tracker_key text check (length(tracker_key) between 1 and 100),
    goal_form text check (goal_form in ('dailyMean', 'weeklyTotal', 'weeklyDays')),
    goal_at_least numeric check (goal_at_least > 0 and goal_at_least <= 1e6),
    goal_below numeric check (goal_below > 0 and goal_below <= 1e6),
    -- An answer's value, or a reading in the marker's reference unit.
    start_value numeric not null check (start_value between -1e6 and 1e6),
    target_value numeric not null check (target_value between -1e6 and 1e6),
    retest_on date check (retest_on between started_on and '2999-12-31'),
    remind_at text check (remind_at ~ '^([01][0-9]|2[0-3]):[0-5][0-9]$'),
    check ((tracker_key is null) = (goal_form is null)),
    check (num_nonnulls(goal_at_least, goal_below) = num_nonnulls(goal_form)),
    primary key (patient_id, id)
);

create table public.patient_pattern_pairs (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    cause text not null check (length(cause) between 1 and 100),
    outcome text not null check (length(outcome) between 1 and 100 and outcome <> cause),
    is_next_day boolean not null,
    primary key (patient_id, id)
);

alter table public.users
    -- An ISO 3166 code. Without it, the region stands for the United States or the United Kingdom.
    add column country text,
    -- The age at which type 2 diabetes was diagnosed.
    add column diabetes_age integer;
alter table public.users add constraint users_country_check check (country ~ '^[A-Z]{2}$');
alter table public.users add constraint users_diabetes_age_check check (diabetes_age between 1 and 120);
