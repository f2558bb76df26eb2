-- The catalog of screens, kept like the other catalog tables.

create table public.screens_base (
    screen_key text primary key,
    definition jsonb not null,
    fingerprint text not null generated always as (md5(definition::text)) stored,
    is_active boolean not null default true,
    is_built_in boolean not null default false,
    check (screen_key = definition #>> '{screen,id}')
);

create table public.reference_lists (
    list_id text primary key,
    definition jsonb not null,
    fingerprint text not null generated always as (md5(definition::text)) stored,
    is_built_in boolean not null default false,
    check (list_id = definition ->> 'id')
);

-- The same catalog laid out flat, for apps and for the checks on entries. The server writes these from the definitions.

create table public.display_screens (
    screen_id text primary key,
    id text not null generated always as (screen_id) stored,
    name text not null,
    screen_name text not null generated always as (name) stored,
    overview text not null,
    screen_description text not null generated always as (overview) stored,
    pillar_id text not null,
    pillar text not null,
    pillar_name text not null generated always as (pillar) stored,
    icon text not null generated always as (pillar_id) stored,
    display_order integer not null,
    about_what text not null,
    about_why text not null,
    about_optimal_target text not null,
    about_quick_tips text not null,
    is_active boolean not null default true
);

create table public.data_entry_fields (
    field_id text primary key,
    field_name text not null,
    tracker_key text not null unique,
    category text,
    input_type text not null,
    field_type text not null,
    default_unit text not null,
    reference_table text,
    -- Each folded spelling of a unit, with its symbol and the plausible limits in it.
    units jsonb not null,
    -- Each detail by its key, with its options or its range.
    details jsonb not null,
    is_active boolean not null default true
);

-- Every charted quantity: a tracker's total in each of its named units, its children, and what a screen borrows.
create table public.display_metrics (
    display_metric_id text primary key,
    id text not null generated always as (display_metric_id) stored,
    metric_id text not null generated always as ('METRIC_' || substr(display_metric_id, 6)) stored,
    kind text not null check (kind in ('parent', 'alternate', 'child', 'borrowed')),
    metric_name text not null,
    display_name text not null generated always as (metric_name) stored,
    description text not null,
    screen_id text not null,
    display_screen_id text not null generated always as (screen_id) stored,
    pillar text not null,
    pillar_name text not null generated always as (pillar) stored,
    field_id text,
    agg_metric_id text,
    parent_metric_id text,
    section_id text,
    category text,
    chart_type_id text not null,
    supported_units jsonb not null,
    default_unit text not null,
    inherit_parent_unit boolean not null,
    display_order integer not null,
    is_primary boolean not null,
    about_what text,
    about_why text,
    about_optimal_target text,
    about_quick_tips text,
    is_active boolean not null default true
);

create table public.display_screens_metrics (
    screen_id text not null,
    -- A parent's `DISP_` id.
    metric_id text not null,
    display_order integer not null,
    primary key (screen_id, metric_id)
);

create table public.parent_detail_sections (
    section_id text primary key,
    parent_metric_id text not null,
    section_name text not null,
    section_icon text not null generated always as (section_chart_type_id) stored,
    section_chart_type_id text not null,
    display_order integer not null,
    is_default_tab boolean not null generated always as (display_order = 1) stored,
    is_active boolean not null default true
);

create table public.aggregation_metrics (
    agg_metric_id text primary key,
    metric_name text not null,
    field_id text not null,
    measure text not null,
    unit text not null,
    chart_type text not null,
    -- Rollups are stored once, in the tracker's first unit. This metric is those of `rollup_id` times `factor`.
    rollup_id text not null,
    factor numeric not null,
    -- Whether it is the field's own total, in its first unit.
    is_field_total boolean not null
);

-- Facts.

create table public.patient_data_entry_values (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    field_id text not null,
    field_value numeric not null,
    unit text,
    recorded_at timestamptz not null default now(),
    -- For a sleep, which `recorded_at` starts.
    ended_at timestamptz,
    -- The zone, clock times and day are fixed on writing. A sleep belongs to the day of waking, which turns at 6 PM.
    time_zone text not null,
    local_time timestamp not null,
    local_end_time timestamp,
    local_day date not null,
    -- By the keys of the field's details: a choice's id, a list of them, a number or a short text.
    details jsonb not null default '{}',
    -- For a sleep from a device: objects of stage, start and end.
    stages jsonb,
    notes text check (length(notes) <= 2000),
    data_source text not null default 'wellpath_app' check (data_source in ('wellpath_app', 'healthkit', 'import')),
    provider text check (length(provider) <= 100),
    -- An entry that follows from a food or a workout is derived.
    origin text check (origin in ('food', 'workout')),
    origin_id uuid,
    created_at timestamptz not null default clock_timestamp(),
    primary key (patient_id, id)
);
create index entries_by_field on public.patient_data_entry_values (patient_id, field_id, local_day, recorded_at);
create index entries_by_hand on public.patient_data_entry_values (patient_id, field_id, local_day)
    where data_source = 'wellpath_app';
create index entries_synced on public.patient_data_entry_values (patient_id, local_day)
    where data_source <> 'wellpath_app';
create index entries_derived on public.patient_data_entry_values (patient_id, origin, local_day) where origin is not null;

-- Held for an hour, so that a deletion can be undone.
create table public.patient_deleted_entries (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null,
    relation text not null check (relation in ('patient_data_entry_values', 'food_logs', 'activities')),
    entry jsonb not null,
    deleted_at timestamptz not null default now(),
    primary key (patient_id, id)
);

create table public.patient_complete_days (
    patient_id uuid not null references public.users on delete cascade,
    day date not null,
    primary key (patient_id, day)
);

create table public.patient_tracker_settings (
    patient_id uuid not null references public.users on delete cascade,
    tracker_key text not null check (length(tracker_key) <= 100),
    is_pinned boolean,
    goal_at_least numeric check (goal_at_least > 0 and goal_at_least < 1e9 and scale(goal_at_least) <= 30),
    goal_at_most numeric check (goal_at_most >= 0 and goal_at_most < 1e9 and scale(goal_at_most) <= 30),
    goal_per text check (goal_per in ('day', 'week')),
    primary key (patient_id, tracker_key),
    constraint goal_bounds_are_in_order check (goal_at_least <= goal_at_most)
);

create table public.patient_medications (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    name text not null check (length(name) between 1 and 100),
    dose text check (length(dose) <= 100),
    times_per_day integer check (times_per_day between 1 and 24),
    started_on date not null check (started_on between '1900-01-01' and '2999-12-31'),
    ended_on date check (ended_on <= '2999-12-31'),
    primary key (patient_id, id),
    constraint medication_ends_after_it_starts check (ended_on >= started_on)
);

-- Derived. The times are local clock times, labelled UTC.

create table derived.rollups (
    -- `private.delete_patient` does the work of a foreign key, whose check was a fifth of the cost of writing a row.
    patient_id uuid not null,
    metric_id text not null,
    grain text not null check (grain in ('hour', 'day', 'week', 'month')),
    period_end timestamptz not null,
    period_start timestamptz not null,
    first_day date not null,
    average numeric not null,
    total numeric not null,
    least numeric not null,
    most numeric not null,
    entry_count integer not null,
    day_count integer not null,
    weight numeric not null,
    primary key (patient_id, metric_id, grain, period_end)
);
